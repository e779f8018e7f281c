package org.isotensor.internal.host.reduction;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Extreme;

/**
 * Reduces an axis: floats in their own dtype, and integers as longs. A long axis is cut into
 * segments, which threads share and whose results are reduced in turn. A segment is one or two
 * whole levels of {@link RowSum}'s order, so the cuts change no bit.
 */
public enum Reduction {
  SUM(BinaryOp.ADD),
  MAX(BinaryOp.MAXIMUM),
  MIN(BinaryOp.MINIMUM);

  private static final int CONTIGUOUS_SEGMENT = RowSum.BLOCK * RowSum.BLOCK;
  private static final int STRIDED_SEGMENT = RowSum.BLOCK;

  // A slab is what one outer index holds. So many, so small, are reduced side by side.
  private static final int SMALL_SLAB = 32;
  private static final int MANY_SLABS = 128;

  /** Reduces consecutive elements of one array to an element of another. */
  @FunctionalInterface
  private interface RowLoop {
    void reduce(Object x, int start, int count, Object totals, int at);
  }

  private final BinaryOp op;

  Reduction(BinaryOp op) {
    this.op = op;
  }

  public static Reduction of(Extreme which) {
    return which == Extreme.MAX ? MAX : MIN;
  }

  public void apply(Workers workers, Elements x, Axis axis, Elements result) {
    DType dtype = x.dtype().isFloat() ? x.dtype() : DType.INT64;
    int segment = axis.inner() == 1 ? CONTIGUOUS_SEGMENT : STRIDED_SEGMENT;
    if (axis.length() <= segment) {
      reduceSegments(workers, x.as(dtype), axis, axis.length(), result.as(dtype));
      return;
    }
    Axis rest = new Axis(axis.outer(), Elements.ceilDiv(axis.length(), segment), axis.inner());
    try (Loan loan = new Loan(dtype)) {
      Elements partial = loan.elements(rest.lines() * rest.length());
      reduceSegments(workers, x.as(dtype), axis, segment, partial);
      apply(workers, partial, rest, result);
    }
  }

  private void reduceSegments(
      Workers workers, Elements x, Axis axis, int segment, Elements result) {
    int width = Math.min(axis.inner(), Elements.TILE);
    Elements.Producer producer;
    if (axis.offset(1, 0) <= SMALL_SLAB && axis.outer() >= MANY_SLABS) {
      producer = smallSlabs(x, axis);
    } else {
      producer = axis.inner() == 1 ? rows(x, axis, segment) : columns(x, axis, segment);
    }
    result.writeInParts(workers, width * Elements.grain((long) segment * width), producer);
  }

  private Elements.Producer smallSlabs(Elements x, Axis axis) {
    int inner = axis.inner();
    int most = Math.min(Elements.TILE, 4 * Elements.TILE / axis.length()) / inner * inner;
    return (offset, to, at, count) -> {
      try (ColumnFold fold = new ColumnFold(op, x, inner)) {
        for (int done = 0, width; done < count; done += width) {
          width = Math.min(most, count - done);
          int start = (offset + done) * axis.length();
          Object totals = fold.reduceTogether(start, axis.length(), width / inner);
          PrimitiveArrays.copy(totals, 0, to, at + done, width);
        }
      }
      finish(to, at, at + count);
    };
  }

  private Elements.Producer rows(Elements x, Axis axis, int segment) {
    int segments = Elements.ceilDiv(axis.length(), segment);
    return (offset, to, at, count) -> {
      RowLoop loop = rowLoop(x.dtype(), segment);
      try (Cursor cursor = new Cursor(x)) {
        int first = offset % segments * segment;
        int start = axis.offset(offset / segments, first);
        for (int i = 0; i < count; i++) {
          int length = Math.min(segment, axis.length() - first);
          int index = cursor.load(start, length);
          loop.reduce(cursor.array(), index, length, to, at + i);
          start += length;
          first = first + length == axis.length() ? 0 : first + length;
        }
      }
    };
  }

  private Elements.Producer columns(Elements x, Axis axis, int segment) {
    int inner = axis.inner();
    int segments = Elements.ceilDiv(axis.length(), segment);
    return (offset, to, at, count) -> {
      try (ColumnFold fold = new ColumnFold(op, x, inner)) {
        for (int done = 0, width; done < count; done += width) {
          int line = (offset + done) / inner;
          int column = (offset + done) % inner;
          int first = line % segments * segment;
          int rows = Math.min(segment, axis.length() - first);
          width = Math.min(Elements.TILE, Math.min(inner - column, count - done));
          Object totals = fold.reduce(axis.offset(line / segments, first) + column, rows, width);
          PrimitiveArrays.copy(totals, 0, to, at + done, width);
        }
      }
      finish(to, at, at + count);
    };
  }

  /** Turns a sum of -0 into 0, as the padding that a fold skips would have. */
  private void finish(Object sums, int from, int to) {
    if (this == SUM && sums instanceof float[] floats) {
      ScalarOperandLoops.add(floats, 0, floats, from, to);
    } else if (this == SUM && sums instanceof double[] doubles) {
      for (int i = from; i < to; i++) {
        doubles[i] += 0d;
      }
    }
  }

  private RowLoop rowLoop(DType dtype, int longest) {
    if (this != SUM) {
      return this::extreme;
    }
    return switch (dtype) {
      case FLOAT32 -> {
        RowSum sum = new RowSum(longest);
        yield (x, start, count, out, at) -> ((float[]) out)[at] = sum.of((float[]) x, start, count);
      }
      case FLOAT64 -> {
        WideRows rows = new WideRows(longest);
        yield (x, start, count, out, at) ->
            ((double[]) out)[at] = rows.sum((double[]) x, start, count);
      }
      case INT64 ->
          (x, start, count, out, at) -> ((long[]) out)[at] = WideRows.sum((long[]) x, start, count);
      default -> throw new IllegalArgumentException("a sum has no loop for " + dtype);
    };
  }

  private void extreme(Object x, int start, int count, Object out, int at) {
    if (x instanceof float[] floats) {
      ((float[]) out)[at] =
          this == MAX ? RowExtreme.max(floats, start, count) : RowExtreme.min(floats, start, count);
    } else if (x instanceof double[] doubles) {
      ((double[]) out)[at] = WideRows.extreme(this == MAX, doubles, start, count);
    } else {
      ((long[]) out)[at] = WideRows.extreme(this == MAX, (long[]) x, start, count);
    }
  }
}
