package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.isotensor.DType;
import org.isotensor.ScatterMode;

/** The operations that take a tensor of indices. */
public final class Indexing {
  private Indexing() {}

  public static Dense gather(Dense x, Dense indices, int axis) {
    return Movement.select(x, axis, indices.size(), i -> wrap(indices.cell(i), x.dim(axis)))
        .reshape(gatheredDims(x, indices, axis));
  }

  public static int[] gatheredDims(Dense x, Dense indices, int axis) {
    return Dims.splice(x.dims(), x.axis(axis), 1, indices.dims());
  }

  public static Dense takeAlongAxis(Dense x, Dense indices, int axis) {
    int a = x.axis(axis);
    return Dense.byIndex(
        x.dtype(),
        Dims.broadcast(Dims.with(x.dims(), a, 1), indices.dims()),
        index -> x.cellAt(Dims.with(index, a, wrap(indices.cellAt(index), x.dim(a)))));
  }

  public static Dense gatherAt(Dense x, List<Dense> indices, int axis) {
    int first = x.axis(axis);
    int[] together = indices.stream().map(Dense::dims).reduce(Dims.of(), Dims::broadcast);
    return Dense.byIndex(
        x.dtype(),
        Dims.splice(x.dims(), first, indices.size(), together),
        index -> {
          int[] at = Arrays.copyOfRange(index, first, first + together.length);
          int[] named = new int[indices.size()];
          Arrays.setAll(named, i -> wrap(indices.get(i).cellAt(at), x.dim(first + i)));
          return x.cellAt(Dims.splice(index, first, together.length, named));
        });
  }

  /** Returns the row-major position of each element. */
  public static Dense positions(Dense x) {
    return Dense.ofCells(DType.INT32, x.dims(), i -> i);
  }

  /** Combines the elements at some {@link #positions} with updates that broadcast to those. */
  public static Expected scatter(Dense x, Dense targets, Dense given, ScatterMode mode) {
    Dense updates = Movement.broadcastTo(given, targets.dims());
    if (mode == ScatterMode.ADD) {
      return addAt(x, i -> (int) targets.cell(i), updates);
    }
    long[] cells = new long[x.size()];
    Arrays.setAll(cells, x::cell);
    for (int i = 0; i < updates.size(); i++) {
      int at = (int) targets.cell(i);
      cells[at] = combine(x.dtype(), mode, cells[at], updates.cell(i));
    }
    if (x.dtype() == DType.INT32) {
      Arrays.setAll(cells, i -> (int) cells[i]);
    }
    Dense y = Dense.ofCells(x.dtype(), x.dims(), i -> cells[i]);
    return mode == ScatterMode.REPLACE ? Expected.copy(y) : Expected.exact(y);
  }

  private static long combine(DType dtype, ScatterMode mode, long old, long update) {
    if (mode == ScatterMode.REPLACE) {
      return update;
    } else if (!dtype.isFloat()) {
      return mode == ScatterMode.MULTIPLY
          ? old * update
          : mode == ScatterMode.MAX ? Math.max(old, update) : Math.min(old, update);
    }
    double a = Double.longBitsToDouble(old);
    double b = Double.longBitsToDouble(update);
    return Dense.cellOf(
        dtype,
        mode == ScatterMode.MULTIPLY
            ? a * b
            : mode == ScatterMode.MAX ? Math.max(a, b) : Math.min(a, b));
  }

  public static Expected scatterAdd(Dense x, Dense indices, Dense updates, int axis) {
    Dense targets = gather(positions(x), indices, axis);
    return addAt(x, i -> (int) targets.cell(i), updates);
  }

  /**
   * Adds each update to the element of {@code x} that {@code target} names, or none if negative.
   */
  static Expected addAt(Dense x, IntUnaryOperator target, Dense updates) {
    Total[] totals = new Total[x.size()];
    long[] wrapped = new long[x.size()];
    for (int i = 0; i < x.size(); i++) {
      totals[i] = new Total();
      totals[i].add(x.real(i));
      wrapped[i] = x.cell(i);
    }
    for (int i = 0; i < updates.size(); i++) {
      int at = target.applyAsInt(i);
      if (at >= 0) {
        totals[at].add(updates.real(i));
        wrapped[at] += updates.cell(i);
      }
    }
    DType dtype = x.dtype();
    return dtype.isFloat()
        ? Expected.within(
            dtype, x.dims(), i -> totals[i].within(Rounding.roundings(dtype, totals[i].terms())))
        : Expected.exact(Dense.ofIntegers(dtype, x.dims(), i -> wrapped[i]));
  }

  public static Dense oneHot(Dense indices, int depth, DType dtype) {
    return Dense.ofIntegers(
        dtype,
        Dims.splice(indices.dims(), indices.rank(), 0, depth),
        i -> wrap(indices.cell(i / depth), depth) == i % depth ? 1 : 0);
  }

  private static int wrap(long index, int length) {
    return Math.toIntExact(index < 0 ? index + length : index);
  }
}
