package org.isotensor.tck.internal.compute.reference;

import java.util.function.IntUnaryOperator;
import org.isotensor.DType;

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

  public static Expected scatterAdd(Dense x, Dense indices, Dense updates, int axis) {
    Dense targets = gather(Dense.ofCells(DType.INT32, x.dims(), i -> i), indices, axis);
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
