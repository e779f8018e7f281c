package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;

import java.util.List;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;

/** Engines that get statistics, scans, sorts and searches wrong. */
public final class StatisticsFaults {
  private StatisticsFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "24.1",
            "a transpose that only reshapes",
            WrongKernel.kernel("transpose", FLOAT32, c -> c.x().reshape(c.result())),
            "prod",
            "first bad index"),
        misread("24.2", "prod"),
        misread("24.3", "variance"),
        fault(
            "24.4",
            "a magnitude as the root of a square",
            WrongKernel.kernel(UnaryOp.ABS, FLOAT32, c -> c.x().square().sqrt()),
            "norm",
            "actual Infinity"),
        misread("24.5", "logSumExp"),
        misread("24.6", "nonzero"),
        fault(
            "24.7",
            "a flip of the wrong axis",
            WrongKernel.kernel("flip", FLOAT32, c -> c.x().flip(2)),
            "REVERSED",
            "first bad index"),
        fault(
            "24.8",
            "a descending sort as the ascending one backwards",
            WrongKernel.kernel(
                "argsort",
                FLOAT32,
                c -> c.argument(Boolean.class) ? c.x().argsort(1).flip(1) : null),
            "sortDescending",
            "first bad index"),
        misread("24.9", "searchSorted"),
        fault(
            "24.10",
            "a sign of 1 for 0",
            WrongKernel.kernel(
                UnaryOp.SIGN, FLOAT32, c -> c.x().lt(0).where(-1, c.x().scalarLike(1))),
            "of norm",
            "expected 0.0"));
  }

  /** An operation that has no kernel in the SPI depends on the engine only for its elements. */
  private static Fault misread(String rule, String operation) {
    return fault(rule, "reads from the start", ActivationFaults.ReadsFromTheStart::new, operation);
  }
}
