package org.isotensor.internal.host.product;

import static org.isotensor.internal.host.product.Route.CHAIN;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.internal.parallel.Workers;

/**
 * The dot product of each line of floats along an axis with the same line of another tensor, with
 * the bits of {@link Matmul}. An instance computes one part of the result.
 */
public final class DotProducts {
  private final DType dtype;
  private final Axis axis;
  private final Cursor a;
  private final Cursor b;

  private DotProducts(DType dtype, Axis axis, Cursor a, Cursor b) {
    this.dtype = dtype;
    this.axis = axis;
    this.a = a;
    this.b = b;
  }

  public static void apply(Workers workers, Elements a, Elements b, Axis axis, Elements result) {
    boolean areRows = axis.inner() == 1;
    int lines = Elements.grain(axis.length());
    result.writeInParts(
        workers,
        areRows ? lines : Math.max(lines, Elements.TILE),
        (offset, to, at, count) -> {
          try (Cursor inA = new Cursor(a);
              Cursor inB = new Cursor(b)) {
            DotProducts part = new DotProducts(result.dtype(), axis, inA, inB);
            part.clear(to, at, count);
            if (areRows) {
              part.addRows(offset, to, at, count);
            } else {
              part.addColumns(offset, to, at, count);
            }
          }
        });
  }

  /** A row that is longer than a chunk is a part of its own, and is read a chunk at a time. */
  private void addRows(int firstRow, Object totals, int at, int rows) {
    int length = axis.length();
    for (int done = 0, terms; done < length; done += terms) {
      terms = Math.min(Elements.CHUNK, length - done);
      int offset = axis.offset(firstRow, done);
      int inA = a.load(offset, (rows - 1) * length + terms);
      int inB = b.load(offset, (rows - 1) * length + terms);
      for (int first = 0; first < terms; first += CHAIN) {
        int depth = Math.min(CHAIN, terms - first);
        DotLoops.addChains(
            a.array(), inA + first, b.array(), inB + first, length, depth, totals, at, rows);
      }
    }
  }

  /** Runs the chains of neighbouring columns side by side. */
  private void addColumns(int firstColumn, Object totals, int at, int columns) {
    int inner = axis.inner();
    Object chains = Scratch.take(dtype, Math.min(columns, inner));
    for (int done = 0, width; done < columns; done += width) {
      int outer = (firstColumn + done) / inner;
      int left = (firstColumn + done) % inner;
      width = Math.min(columns - done, inner - left);
      for (int first = 0; first < axis.length(); first += CHAIN) {
        clear(chains, 0, width);
        for (int term = first; term < Math.min(axis.length(), first + CHAIN); term++) {
          int inA = a.load(axis.offset(outer, term) + left, width);
          int inB = b.load(axis.offset(outer, term) + left, width);
          DotLoops.addTerms(a.array(), inA, b.array(), inB, chains, width);
        }
        Accumulation.add(chains, 0, totals, at + done, 1, width);
      }
    }
    Scratch.give(dtype, chains);
  }

  private void clear(Object array, int at, int count) {
    PrimitiveArrays.copy(PrimitiveArrays.allocate(dtype, 1), 0, 0, array, at, count);
  }
}
