package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Reduction.COUNT_NONZERO;
import static org.isotensor.tck.internal.compute.Reduction.LOG_SUM_EXP;
import static org.isotensor.tck.internal.compute.Reduction.PROD;
import static org.isotensor.tck.internal.compute.Reduction.STD;
import static org.isotensor.tck.internal.compute.Reduction.VARIANCE;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 24. The statistics are here, and the rest in the classes that this one calls. */
final class StatisticsCases {
  /** Shapes {@code [outer, n, inner]} whose lines cross tiles and the shares of threads. */
  static final List<int[]> LARGE =
      List.of(Dims.of(1, 66_001, 1), Dims.of(701, 7, 1), Dims.of(2, 1201, 3), Dims.of(2, 3, 1100));

  private static final List<Reduction> TRUTHS =
      List.of(Reduction.ALL, Reduction.ANY, COUNT_NONZERO);
  private static final List<Reduction> NORMS =
      Stream.of(1.0, 2.0, 3.5, INF).map(Reduction::norm).toList();
  private static final List<Reduction> OF_FLOATS =
      List.of(
          VARIANCE, STD, Reduction.variance(1), Reduction.std(1.5), LOG_SUM_EXP, Reduction.norm(2));

  private StatisticsCases() {}

  static Stream<Family> families() {
    List<DType> narrow = List.of(FLOAT32);
    return Stream.of(
            Stream.of(
                Family.of("24.1", "axes of prod", narrow, c -> ReductionCases.axes(c, PROD)),
                Family.of("24.1", "axes of the statistics", ALL, StatisticsCases::ofFloats),
                Family.of("24.2", "products", ALL, StatisticsCases::products).summing(),
                Family.large("24.2", "long products", narrow, StatisticsCases::longProducts),
                Family.of("24.3", "variance and std", FLOATS, StatisticsCases::dispersions),
                Family.large("24.3", "long variances", FLOATS, c -> large(c, VARIANCE, 1e6)),
                Family.of("24.4", "norms", FLOATS, StatisticsCases::norms),
                Family.large("24.4", "long norms", narrow, c -> large(c, Reduction.norm(2), 0)),
                Family.of("24.5", "logSumExp", FLOATS, StatisticsCases::logSumExp),
                Family.large("24.5", "long logSumExp", narrow, c -> large(c, LOG_SUM_EXP, 500)),
                Family.of("24.6", "all, any and countNonzero", ALL, StatisticsCases::truths)
                    .needs(BOOL, INT64)),
            ScanCases.families(),
            SortingCases.families(),
            StatisticsGradientCases.families())
        .flatMap(some -> some);
  }

  /** Returns the calls whose derivatives the rules of section 14 check. */
  static Stream<Family> smooth(String rule, List<DType> one) {
    return StatisticsGradientCases.smooth(rule, one);
  }

  private static void ofFloats(Cases c) {
    for (Reduction statistic : OF_FLOATS) {
      if (c.dtype().isFloat()) {
        eachForm(c, statistic, c.values(2, 3, 4, 5));
      } else {
        c.refused(statistic.over(0), c.values(3));
      }
    }
  }

  /** All statistics share their handling of axes, which those of prod go through in full. */
  private static void eachForm(Cases c, Reduction statistic, Dense x) {
    c.add(statistic.overAll(), x);
    c.add(statistic.over(2, 0), x);
    c.add(statistic.keepingDims(-1, 1), x);
    c.add(statistic.over(0), c.values(0, 2));
    c.refused(statistic.over(1, -3), x);
  }

  private static void products(Cases c) {
    DType total = c.dtype().isFloat() ? c.dtype() : INT64;
    c.gives(Dense.vector(total, 1, 1), PROD.over(0), c.values(0, 2));
    eachForm(c, PROD, c.values(2, 3, 2, 2));
    c.add(AxisOps.cumprod(1), c.values(2, 5, 3));
    if (c.dtype() == INT32) {
      c.gives(Dense.filled(INT64, 0x1p60), PROD.overAll(), c.filled(0x1p30, 2));
    } else if (c.dtype() == INT64) {
      c.gives(c.integers(Long.MIN_VALUE).reshape(), PROD.overAll(), c.integers(1L << 62, 6));
    } else if (c.dtype().isFloat()) {
      Dense special = c.vector(2, NAN, 0, INF, -2, INF, -INF, -INF).reshape(4, 2);
      c.gives(c.vector(NAN, NAN, -INF, INF), PROD.over(1), special);
      c.gives(c.vector(2, 6, 0, NAN), AxisOps.cumprod(0), c.vector(2, 3, 0, INF));
      c.gives(Expected.exact(c.scalar(-0.0)), PROD.overAll(), c.vector(-3, 0, 2));
      // Factors that take turns must not be multiplied in another order.
      double big = Math.scalb(1.0, Math.getExponent(Rounding.largest(c.dtype())) - 2);
      c.gives(c.scalar(1), PROD.overAll(), Movement.tile(c.vector(big, 1 / big), 20));
    }
  }

  private static void longProducts(Cases c) {
    for (int[] dims : LARGE) {
      c.add(PROD.over(1), c.uniform(0.99, 1.01, dims));
    }
    LARGE.stream().skip(1).forEach(dims -> c.add(AxisOps.cumprod(1), c.uniform(0.9, 1.1, dims)));
  }

  private static void dispersions(Cases c) {
    Dense x = c.vector(2, 4, 4, 4, 5, 5, 7, 9);
    c.gives(c.scalar(4), VARIANCE.overAll(), x);
    c.gives(c.scalar(2), STD.overAll(), x);
    c.gives(c.scalar(4), Reduction.std(6).overAll(), x);
    c.gives(c.scalar(NAN), Reduction.variance(8).overAll(), x);
    c.gives(c.scalar(NAN), Reduction.std(9).overAll(), x);
    c.gives(c.vector(0, 0), VARIANCE.over(1), c.filled(0.1, 2, 37));
    c.gives(c.vector(NAN, NAN, NAN), STD.over(1), c.vector(1, NAN, 1, INF, INF, INF).reshape(3, 2));
    // These differ only in their last few bits.
    double far = 1 / Rounding.unit(c.dtype());
    c.add(VARIANCE.over(1), c.uniform(far, far + 16, 3, 37));
    c.add(VARIANCE.overAll(), c.values(300).with(0, 1e4));
    extremeSizes(c).forEach(lines -> c.add(STD.over(1), lines));
    c.refused(Reduction.variance(-1).overAll(), x);
    c.refused(Reduction.std(NAN).overAll(), x);
  }

  private static void norms(Cases c) {
    Dense x = c.vector(3, -4);
    c.gives(c.scalar(7), Reduction.norm(1).overAll(), x);
    c.gives(c.scalar(5), Reduction.norm(2).overAll(), x);
    c.gives(c.scalar(4), Reduction.norm(INF).overAll(), x);
    c.gives(c.scalar(4), Reduction.norm(1e6).overAll(), x);
    for (Reduction norm : NORMS) {
      c.add(norm.over(0, 2), c.values(3, 4, 5));
      c.gives(
          c.vector(0, INF, NAN), norm.over(1), c.vector(0, -0.0, 1, -INF, INF, NAN).reshape(3, 2));
      c.gives(c.scalar(0), norm.overAll(), c.values(0));
      extremeSizes(c).forEach(lines -> c.add(norm.over(1), lines));
    }
    c.refused(Reduction.norm(0.5).overAll(), x);
    c.refused(Reduction.norm(NAN).overAll(), x);
  }

  /** Lines whose squares overflow, and lines whose squares underflow. */
  private static List<Dense> extremeSizes(Cases c) {
    double large = Rounding.largest(c.dtype()) / 16;
    double small = Rounding.smallestNormal(c.dtype()) * 0x1p30;
    return List.of(c.uniform(-large, large, 2, 7), c.uniform(small, 9 * small, 2, 7));
  }

  private static void logSumExp(Cases c) {
    Dense special = c.vector(-INF, -INF, -INF, 3, INF, 1, INF, -INF, INF, NAN).reshape(5, 2);
    c.gives(c.vector(-INF, 3, INF, INF, NAN), LOG_SUM_EXP.over(1), special);
    c.gives(c.scalar(-INF), LOG_SUM_EXP.overAll(), c.values(0));
    c.add(LOG_SUM_EXP.over(1), c.uniform(-1e4 - 3, -1e4, 3, 37));
    c.add(LOG_SUM_EXP.over(0), c.sprinkled(c.uniform(990, 1000, 37, 3), 3, -INF));
    double largest = Rounding.largest(c.dtype());
    c.gives(c.scalar(largest), LOG_SUM_EXP.overAll(), c.vector(-largest, largest, largest));
  }

  private static void large(Cases c, Reduction statistic, double centre) {
    LARGE.forEach(dims -> c.add(statistic.over(1), c.uniform(centre - 3, centre + 3, dims)));
  }

  private static void truths(Cases c) {
    Dense x = c.vector(0, -0.0, 0, -2, 1, -1).reshape(3, 2);
    c.gives(Dense.vector(BOOL, 0, 0, 1), Reduction.ALL.over(1), x);
    c.gives(Dense.vector(BOOL, 0, 1, 1), Reduction.ANY.over(1), x);
    c.gives(Dense.vector(INT64, 0, 1, 2), COUNT_NONZERO.over(1), x);
    c.gives(Dense.filled(BOOL, 1), Reduction.ALL.overAll(), c.values(0));
    c.gives(Dense.filled(BOOL, 0), Reduction.ANY.overAll(), c.values(0));
    c.add(COUNT_NONZERO.over(), c.edges());
    TRUTHS.forEach(statistic -> eachForm(c, statistic, c.tied(2, 2, 1, 3)));
  }
}
