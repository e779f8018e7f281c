package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT64;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * Rule 14.9. Nested tapes give the product of a loss's Hessian with a direction, which is also how
 * the gradient changes along that direction. Rule 14.1 has checked the gradient itself.
 */
final class SecondDerivativeChecks {
  private static final double TOLERANCE = 1e-6;

  private SecondDerivativeChecks() {}

  static Stream<Check> checks() {
    return GradientCases.smooth("14.9", FLOAT64)
        .map(
            calls ->
                Check.of(
                        calls.rule(),
                        calls.title(),
                        c -> calls.forEach(FLOAT64, c.backend().maxRank(), one -> check(c, one)))
                    .needs(calls.alsoNeeds().apply(FLOAT64).toArray(DType[]::new)));
  }

  private static void check(Context c, Case one) {
    Backend k = c.backend();
    try (Scope unused = k.scope()) {
      List<Tensor> above = gradients(c, one, moved(k, one, Gradients.STEP));
      List<Tensor> below = gradients(c, one, moved(k, one, -Gradients.STEP));
      List<Tensor> products = hessianTimesDirection(c, one);
      for (int i = 0; i < products.size(); i++) {
        Expect expect = one.expect(c).with("second derivative for float operand " + i);
        byDifferences(Dense.read(above.get(i)), Dense.read(below.get(i)))
            .require(expect, Dense.read(products.get(i)));
      }
    }
  }

  private static List<Tensor> hessianTimesDirection(Context c, Case one) {
    List<Tensor> operands = one.upload(c.backend());
    try (Tape outer = c.backend().tape()) {
      floatsOf(operands).forEach(outer::watch);
      List<Tensor> directions =
          one.operands().stream()
              .filter(x -> x.dtype().isFloat())
              .map(x -> Dense.ofReals(FLOAT64, x.dims(), i -> direction(x, i)).upload(c.backend()))
              .toList();
      return outer.gradients(gradients(c, one, operands), floatsOf(operands), directions);
    }
  }

  /**
   * The square makes each rule's upstream gradient depend on the operands, even for a linear call.
   */
  private static List<Tensor> gradients(Context c, Case one, List<Tensor> operands) {
    try (Tape tape = c.backend().tape()) {
      floatsOf(operands).forEach(tape::watch);
      Tensor y = one.call(one.expect(c), operands);
      Tensor weights =
          Dense.ofReals(FLOAT64, y.shape().toIntArray(), Gradients::unevenWeight)
              .upload(c.backend());
      return tape.gradients(y.square().add(y).mul(weights).sum(), floatsOf(operands));
    }
  }

  private static Expected byDifferences(Dense above, Dense below) {
    double[] slopes = new double[above.size()];
    Arrays.setAll(slopes, i -> (above.real(i) - below.real(i)) / (2 * Gradients.STEP));
    double bound = TOLERANCE * (1 + Arrays.stream(slopes).map(Math::abs).max().orElse(0));
    return Expected.within(FLOAT64, above.dims(), i -> new Estimate(slopes[i], bound));
  }

  private static List<Tensor> moved(Backend k, Case one, double distance) {
    return one.operands().stream()
        .map(
            x ->
                x.dtype().isFloat()
                    ? Dense.ofReals(FLOAT64, x.dims(), i -> x.real(i) + distance * direction(x, i))
                    : x)
        .map(x -> x.upload(k))
        .toList();
  }

  /** Varies with the values, so that operands of one shape do not move together. */
  private static double direction(Dense x, int element) {
    return StrictMath.sin(1 + element + 7 * x.real(element));
  }

  private static List<Tensor> floatsOf(List<Tensor> operands) {
    return operands.stream().filter(x -> x.dtype().isFloat()).toList();
  }
}
