package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.isotensor.DType;

/** Sums, extremes and sorting. */
public final class Reductions {
  private Reductions() {}

  public static Expected sum(Dense x, int... axes) {
    Lanes lanes = new Lanes(x, axes);
    if (x.dtype().isFloat()) {
      return Expected.within(x.dtype(), lanes.reducedDims(), i -> sumOf(lanes.lane(i)));
    }
    return Expected.exact(
        Dense.ofCells(
            DType.INT64, lanes.reducedDims(), i -> Arrays.stream(cells(lanes.lane(i))).sum()));
  }

  public static Expected mean(Dense x, int... axes) {
    Lanes lanes = new Lanes(x, axes);
    return Expected.within(
        x.dtype(),
        lanes.reducedDims(),
        i -> {
          Estimate sum = sumOf(lanes.lane(i));
          int count = lanes.lane(i).size();
          return new Estimate(sum.value() / count, sum.bound() / count);
        });
  }

  private static Estimate sumOf(Dense lane) {
    return Total.of(Lanes.reals(lane)).within(Rounding.sumTolerance(lane.dtype(), lane.size()));
  }

  public static Expected cumsum(Dense x, int axis) {
    Lanes lanes = new Lanes(x, axis);
    if (x.dtype().isFloat()) {
      return lanes.estimate(lane -> runningSums(x.dtype(), lane));
    }
    return Expected.exact(lanes.integers(x.dim(axis), Reductions::runningSums));
  }

  private static Estimate[] runningSums(DType dtype, double[] lane) {
    Total total = new Total();
    Estimate[] sums = new Estimate[lane.length];
    for (int i = 0; i < lane.length; i++) {
      total.add(lane[i]);
      sums[i] = total.within(Rounding.sumTolerance(dtype, total.terms()));
    }
    return sums;
  }

  private static long[] runningSums(Dense lane) {
    long[] sums = cells(lane);
    for (int i = 1; i < sums.length; i++) {
      sums[i] += sums[i - 1];
    }
    return sums;
  }

  /** Takes each difference in the dtype, so that higher orders round as they must. */
  public static Dense diff(Dense x, int axis, int order) {
    int count = x.dim(axis) - 1;
    if (order == 0 || count < 0) {
      return x;
    }
    Dense later = Movement.select(x, axis, count, i -> i + 1);
    Dense earlier = Movement.select(x, axis, count, i -> i);
    return diff(
        x.dtype().isFloat()
            ? Dense.ofReals(x.dtype(), later.dims(), i -> later.real(i) - earlier.real(i))
            : Dense.ofIntegers(x.dtype(), later.dims(), i -> later.cell(i) - earlier.cell(i)),
        axis,
        order - 1);
  }

  public static Expected extreme(Dense x, boolean largest, int... axes) {
    Lanes lanes = new Lanes(x, axes);
    return Expected.equal(
        Dense.ofCells(
            x.dtype(),
            lanes.reducedDims(),
            i -> lanes.lane(i).cell(firstExtreme(lanes.lane(i), largest))));
  }

  public static Dense argExtreme(Dense x, boolean largest, int axis) {
    Lanes lanes = new Lanes(x, axis);
    return Dense.ofCells(
        DType.INT64, lanes.reducedDims(), i -> firstExtreme(lanes.lane(i), largest));
  }

  private static int firstExtreme(Dense lane, boolean largest) {
    Comparator<Integer> order = order(lane, largest);
    int best = 0;
    for (int i = 0; i < lane.size(); i++) {
      if (Double.isNaN(lane.real(i))) {
        return i;
      }
      if (order.compare(i, best) < 0) {
        best = i;
      }
    }
    return best;
  }

  /** Returns the first {@code count} indices of a stable sort. */
  public static Dense argsort(Dense x, boolean descending, int count, int axis) {
    return new Lanes(x, axis)
        .integers(
            count,
            lane ->
                IntStream.range(0, lane.size())
                    .boxed()
                    .sorted(order(lane, descending))
                    .mapToLong(Integer::longValue)
                    .toArray());
  }

  private static Comparator<Integer> order(Dense lane, boolean descending) {
    Comparator<Integer> ascending = (i, j) -> Searches.compare(lane, i, lane, j);
    return descending ? ascending.reversed() : ascending;
  }

  private static long[] cells(Dense lane) {
    return IntStream.range(0, lane.size()).mapToLong(lane::cell).toArray();
  }
}
