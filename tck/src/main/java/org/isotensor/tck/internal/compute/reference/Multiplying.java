package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.DType;

/** Products along axes. */
public final class Multiplying {
  private Multiplying() {}

  public static Expected prod(Dense x, int... axes) {
    Lanes lanes = new Lanes(x, axes);
    if (x.dtype().isFloat()) {
      return Expected.within(
          x.dtype(),
          lanes.reducedDims(),
          i -> products(x.dtype(), Lanes.reals(lanes.lane(i)))[lanes.lane(i).size()]);
    }
    return Expected.exact(
        Dense.ofCells(
            DType.INT64, lanes.reducedDims(), i -> products(lanes.lane(i))[lanes.lane(i).size()]));
  }

  public static Expected cumprod(Dense x, int axis) {
    Lanes lanes = new Lanes(x, axis);
    int end = x.dim(axis) + 1;
    if (x.dtype().isFloat()) {
      return lanes.estimate(lane -> Arrays.copyOfRange(products(x.dtype(), lane), 1, end));
    }
    return Expected.exact(
        lanes.integers(x.dim(axis), lane -> Arrays.copyOfRange(products(lane), 1, end)));
  }

  /** Returns the product of the first i factors for each i from 0, carrying its error along. */
  private static Estimate[] products(DType dtype, double[] lane) {
    Estimate[] products = new Estimate[lane.length + 1];
    products[0] = new Estimate(1, 0);
    double product = 1;
    double lost = 0;
    for (int i = 0; i < lane.length; i++) {
      double next = product * lane[i];
      lost = lost * lane[i] + Math.fma(product, lane[i], -next);
      product = next;
      boolean isOrdinary = product != 0 && Double.isFinite(product);
      products[i + 1] = Statistics.roundedOnce(dtype, i + 1, isOrdinary ? product + lost : product);
    }
    return products;
  }

  private static long[] products(Dense lane) {
    long[] products = new long[lane.size() + 1];
    products[0] = 1;
    IntStream.range(0, lane.size()).forEach(i -> products[i + 1] = products[i] * lane.cell(i));
    return products;
  }
}
