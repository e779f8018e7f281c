package org.isotensor.internal.host.normalization;

import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.BinaryOp;

/**
 * Consecutive lines along an axis of any dtype and length: either some outer indices, or some
 * columns of one. The steps on a panel are lazy views, so memory stays bounded.
 *
 * @param whole the tensor's axes
 * @param own the panel's
 */
record Panel(Workers workers, Axis whole, int firstLine, Axis own, Loan loan) {
  private static final int COST = 4;

  /** A view of a larger panel is computed twice instead of being kept. */
  private static final int MOST_KEPT = 4 * Elements.CHUNK;

  static void forEach(Workers workers, DType dtype, Axis axis, Consumer<Panel> action) {
    int across = Elements.ceilDiv(axis.inner(), Elements.TILE);
    int depth = across == 1 ? Elements.grain((long) COST * axis.offset(1, 0)) : 1;
    workers.forEach(
        (long) Elements.ceilDiv(axis.outer(), depth) * across,
        1,
        (index, end) -> {
          int outer = (int) (index / across) * depth;
          int column = (int) (index % across * axis.inner() / across);
          int nextColumn = (int) ((index % across + 1) * axis.inner() / across);
          Axis own =
              new Axis(Math.min(depth, axis.outer() - outer), axis.length(), nextColumn - column);
          try (Loan loan = new Loan(dtype)) {
            action.accept(new Panel(workers, axis, outer * axis.inner() + column, own, loan));
          }
        });
  }

  /** Returns this panel's part of a tensor. */
  Elements of(Elements x) {
    return view(x, origin(), whole.offset(1, 0), whole.inner(), 1);
  }

  /** Returns this panel's part of the values of all lines. */
  Elements linesOf(Elements all) {
    return kept(Strided.of(all, firstLine, new int[] {own.lines()}, new int[] {1}));
  }

  /** Repeats a value for each index of the axis in every line. */
  Elements acrossLines(Elements values) {
    return view(values, 0, 0, 1, 0);
  }

  Elements constant(DType dtype, double value) {
    return view(Elements.of(dtype, PrimitiveArrays.of(dtype, value)), 0, 0, 0, 0);
  }

  /** Returns a value for each line, which the caller may change. */
  Elements reduce(Reduction reduction, Elements values) {
    Elements results = loan.elements(own.lines());
    reduction.apply(workers, values, own, results);
    return results;
  }

  /** Combines each element with the value of its line. */
  Elements withLines(BinaryOp op, Elements values, Elements ofLines) {
    return BinaryLoops.view(op, values, view(ofLines, 0, own.inner(), 0, 1));
  }

  /** Returns the elements of a view that will be read more than once. */
  Elements kept(Elements view) {
    if (view.array() != null || view.size() > MOST_KEPT) {
      return view;
    }
    Elements kept = loan.elements(view.size());
    view.copyTo(workers, kept);
    return kept;
  }

  /** Writes this panel's part of a tensor. */
  void store(Elements values, Elements result) {
    boolean isContiguous = own.inner() == whole.inner();
    Object array = values.array();
    if (isContiguous && array != null) {
      result.write(origin(), array, 0, values.size());
      return;
    }
    int run = isContiguous ? Math.min(Elements.TILE, values.size()) : own.inner();
    int stride = isContiguous ? run : whole.inner();
    int origin = origin();
    workers.forEach(
        Elements.ceilDiv(values.size(), run),
        Elements.grain(run),
        (first, end) -> {
          Object tile = Scratch.take(values.dtype(), run);
          for (int i = (int) first; i < end; i++) {
            int count = Math.min(run, values.size() - i * run);
            values.read(i * run, tile, 0, count);
            result.write(origin + i * stride, tile, 0, count);
          }
          Scratch.give(values.dtype(), tile);
        });
  }

  /** Returns the index in the tensor of this panel's first element. */
  private int origin() {
    return whole.offset(firstLine / whole.inner(), 0) + firstLine % whole.inner();
  }

  private Elements view(Elements x, int origin, int... strides) {
    return Strided.of(x, origin, new int[] {own.outer(), own.length(), own.inner()}, strides);
  }
}
