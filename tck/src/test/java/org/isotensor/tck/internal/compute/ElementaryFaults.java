package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.Fault.fault;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Tensor;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;

/** Engines that get the functions of section 23 wrong. */
public final class ElementaryFaults {
  private ElementaryFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "23.1",
            "a sine that loses the sign of zero",
            WrongKernel.kernel(UnaryOp.SIN, FLOAT32, c -> c.x().sin().add(0)),
            "sin",
            "expected -0.0"),
        fault(
            "23.2",
            "a sign that is found by comparing",
            named("copySign", c -> c.y().lt(0).where(c.x().abs().neg(), c.x().abs())),
            "signBit",
            "first bad index"),
        fault(
            "23.3",
            "trunc through an integer",
            named("trunc", c -> c.x().cast(INT32).cast(FLOAT32)),
            "trunc",
            "first bad index"),
        fault(
            "23.4",
            "atanh as the logarithm of a quotient",
            named("atanh", c -> c.x().add(1).div(c.x().rsub(1)).log().mul(0.5)),
            "atanh",
            "within"),
        fault(
            "23.4",
            "hypot through squares that overflow",
            named("hypot", c -> c.x().square().add(c.y().square()).sqrt()),
            "hypot",
            "first bad index"),
        fault(
            "23.5",
            "a shift that takes its count modulo the width",
            WrongKernel.kernel(
                ElementFunction.of("bitwiseLeftShift"),
                INT32,
                c -> c.x().bitwiseLeftShift(c.y().bitwiseAnd(31))),
            "bitwiseLeftShift",
            "expected 0"),
        fault(
            "23.6",
            "erfc as one less erf",
            named("erfc", c -> c.x().erf().rsub(1)),
            "erfc",
            "within"),
        fault(
            "23.7",
            "polygamma by a difference",
            named("polygamma", c -> c.x().add(0.01).digamma().sub(c.x().digamma()).mul(100)),
            "of digamma",
            "first bad index"));
  }

  private static Supplier<Engine<?>> named(
      String name, Function<WrongKernel.Call, Tensor> formula) {
    return WrongKernel.kernel(ElementFunction.of(name), FLOAT32, formula);
  }
}
