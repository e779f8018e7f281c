package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;

import java.util.stream.Stream;
import org.isotensor.Scan;
import org.isotensor.tck.internal.compute.reference.Dense;

/** Rule 24.7: the directions of running sums and products, and differences. */
final class ScanCases {
  private ScanCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("24.7", "exclusive and reversed scans", ALL, ScanCases::scans).summing(),
        Family.of("24.7", "diff", ALL, ScanCases::differences));
  }

  private static void scans(Cases c) {
    for (Scan scan : Scan.values()) {
      c.add(AxisOps.cumsum(-2, scan), c.values(2, 5, 3));
      c.add(AxisOps.cumprod(0, scan), c.values(4, 2));
    }
    for (int length = 0; length < 2; length++) {
      c.add(AxisOps.cumsum(1, Scan.EXCLUSIVE), c.values(2, length));
      c.add(AxisOps.cumprod(1, Scan.REVERSED_EXCLUSIVE), c.values(2, length));
    }
    c.add(AxisOps.cumprod(-1, Scan.EXCLUSIVE), c.values(c.alternating(0)));
    c.refused(AxisOps.cumsum(2, Scan.REVERSED), c.values(2, 3));
    c.refused(AxisOps.cumprod(0), c.values());
    if (c.dtype().isFloat()) {
      // Subtracting or dividing an element out again would give something else.
      c.gives(
          c.vector(0, 1, 0x1p60, INF),
          AxisOps.cumsum(0, Scan.EXCLUSIVE),
          c.vector(1, 0x1p60, INF, NAN));
      c.gives(c.vector(INF, 3, 2), AxisOps.cumsum(0, Scan.REVERSED), c.vector(INF, 1, 2));
      c.gives(
          c.vector(0, 6, 3, 1), AxisOps.cumprod(0, Scan.REVERSED_EXCLUSIVE), c.vector(5, 0, 2, 3));
    }
  }

  private static void differences(Cases c) {
    Dense x = c.vector(1, 2, 4, 7, 0);
    if (c.dtype() == BOOL) {
      c.refused(AxisOps.diff(0), x);
      return;
    }
    c.gives(c.vector(1, 2, 3, -7), AxisOps.diff(0), x);
    c.gives(c.vector(1, 1, -10), AxisOps.diff(0, 2), x);
    c.gives(x, AxisOps.diff(0, 0), x);
    c.gives(c.vector(), AxisOps.diff(0, Integer.MAX_VALUE), x);
    c.add(AxisOps.diff(-2, 3), c.values(2, 6, 3));
    c.add(AxisOps.diff(-1), c.values(c.alternating(0)));
    c.add(AxisOps.diff(0), c.values(0, 3));
    c.add(AxisOps.diff(0), c.edges());
    c.refused(AxisOps.diff(0, -1), x);
    c.refused(AxisOps.diff(0), c.values());
  }
}
