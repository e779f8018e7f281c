package org.isotensor.internal.ops;

import org.isotensor.DType;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.shape.DTypeSet;

/** The statistics that take each element as 1 or, if it is zero, as 0. */
final class Truths {
  static final Statistic ALL = of("all", Reduction.MIN, DType.BOOL, 1);
  static final Statistic ANY = of("any", Reduction.MAX, DType.BOOL, 0);
  static final Statistic COUNT = of("countNonzero", Reduction.SUM, DType.INT64, 0);

  private Truths() {}

  private static Statistic of(String op, Reduction reduction, DType dtype, long ofNothing) {
    return new Statistic(
        op,
        DTypeSet.ANY,
        unused -> dtype,
        ofNothing,
        lanes -> Statistic.onHost(op, lanes, dtype, (host, x) -> host.truths(reduction, x, dtype)));
  }
}
