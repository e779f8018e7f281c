package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Reduction.LOG_SUM_EXP;
import static org.isotensor.tck.internal.compute.Reduction.PROD;
import static org.isotensor.tck.internal.compute.Reduction.STD;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Scan;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** The derivatives of the operations of section 24. */
final class StatisticsGradientCases {
  private StatisticsGradientCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("24.10", "gradients at special points", FLOATS, StatisticsGradientCases::special)
            .needs(BOOL, INT64));
  }

  static Stream<Family> smooth(String rule, List<DType> one) {
    return Stream.of(
        Family.large(rule, "products and scans", one, StatisticsGradientCases::scans),
        Family.large(rule, "statistics", one, StatisticsGradientCases::statistics).needs(BOOL),
        Family.large(rule, "sorts", one, StatisticsGradientCases::sorts).needs(INT64));
  }

  /** Products are polynomials, and so as smooth at zeros as anywhere. */
  private static void scans(Cases c) {
    Dense zeros =
        c.uniform(0.5, 2, 3, 5)
            .with(1, 0)
            .with(5, 0)
            .with(8, 0)
            .with(10, 0)
            .with(12, 0)
            .with(14, 0);
    for (Dense x : List.of(zeros, c.uniform(-2, 2, 2, 3, 2), c.values(2, 1), c.values(2, 0))) {
      c.add(PROD.over(1), x);
      c.add(AxisOps.cumprod(1), x);
      c.add(AxisOps.diff(1, 2), x);
    }
    c.add(PROD.keepingDims(0, 2), c.uniform(-2, 2, 2, 3, 2));
    for (Scan scan : Scan.values()) {
      c.add(AxisOps.cumprod(1, scan), zeros);
      c.add(AxisOps.cumsum(0, scan), zeros);
    }
    c.add(AxisOps.cumprod(1, Scan.EXCLUSIVE), c.values(2, 1));
  }

  private static void statistics(Cases c) {
    Stream.concat(
            Stream.of(Reduction.variance(1), STD, Reduction.std(1), LOG_SUM_EXP),
            Stream.of(1.0, 1.5, 2.0, 3.0, INF).map(Reduction::norm))
        .forEach(
            statistic -> {
              c.add(statistic.over(1), c.values(2, 4, 2));
              c.add(statistic.keepingDims(0, 2), c.values(2, 3, 2));
            });
    c.add(Reduction.norm(2).overAll(), c.vector(1, 0, -2));
    c.add(Reduction.norm(4).overAll(), c.vector(1, 0, -2));
    c.add(LOG_SUM_EXP.over(1), c.uniform(90, 95, 2, 3));
  }

  private static void sorts(Cases c) {
    c.add(SortingOps.sort(1), c.values(2, 4, 2));
    c.add(SortingOps.sortDescending(0), c.values(5));
    c.add(SortingOps.UNIQUE_VALUES, c.values(2, 3));
  }

  private static void special(Cases c) {
    gradient(c, PROD.overAll(), c.vector(2, 0, 3), 0, 6, 0);
    gradient(c, PROD.overAll(), c.vector(2, 0, 0), 0, 0, 0);
    gradient(c, AxisOps.cumprod(0), c.vector(2, 0, 3), 1, 8, 0);
    gradient(c, STD.overAll(), c.vector(0.1, 0.1, 0.1), 0, 0, 0);
    gradient(c, Reduction.variance(2).overAll(), c.vector(1, 2), NAN, NAN);
    double far = 1 / Rounding.unit(c.dtype());
    gradient(c, Reduction.VARIANCE.overAll(), c.vector(far, far + 2), -1, 1);
    for (double order : new double[] {1, 1.5, 2, INF}) {
      gradient(c, Reduction.norm(order).over(1), c.vector(0, 0, 0, -2).reshape(2, 2), 0, 0, 0, -1);
    }
    gradient(c, Reduction.norm(INF).overAll(), c.vector(2, 1, -2), 0.5, 0, -0.5);
    gradient(c, LOG_SUM_EXP.overAll(), c.vector(-INF, -INF), 0, 0);
    gradient(c, LOG_SUM_EXP.overAll(), c.vector(INF, 1, INF, -INF), 0.5, 0, 0.5, 0);
    gradient(c, LOG_SUM_EXP.overAll(), c.vector(far, -INF, far), 0.5, 0, 0.5);
    gradient(c, LOG_SUM_EXP.overAll(), c.vector(1, NAN), NAN, NAN);
    gradient(c, SortingOps.UNIQUE_VALUES, c.vector(2, 1, 2), 1, 1, 0);
    gradient(c, SortingOps.sort(0).then(MovementOps.slice(0, 0, 2, 1)), c.vector(2, 1, 2), 1, 1, 0);
  }

  /** Leaves room for the rounding of a power or an exponential, but none at 0. */
  private static void gradient(Cases c, Op op, Dense x, double... expected) {
    double tolerance = 40 * Rounding.unit(c.dtype());
    c.gives(
        Expected.within(
            c.dtype(), x.dims(), i -> new Estimate(expected[i], tolerance * Math.abs(expected[i]))),
        Gradients.ofSum(op, 0),
        x);
  }
}
