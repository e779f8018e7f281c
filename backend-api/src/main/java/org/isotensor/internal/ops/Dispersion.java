package org.isotensor.internal.ops;

import java.util.function.BiFunction;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;

/** The variance and the standard deviation. {@code g} is the gradient of the result {@code y}. */
final class Dispersion {
  private static final String VARIANCE = "variance";
  private static final String STD = "std";

  private Dispersion() {}

  static Statistic variance(double correction) {
    return corrected(VARIANCE, correction, Dispersion::variance);
  }

  private static Tensor variance(Value lanes, double divisor) {
    return Statistic.onHost(VARIANCE, lanes, lanes.dtype(), (host, x) -> host.variance(x, divisor))
        .derive(lanes, lanes, (g, x) -> centred(VARIANCE, x).mul(g.div(divisor / 2)));
  }

  static Statistic std(double correction) {
    return corrected(STD, correction, Dispersion::std);
  }

  private static Tensor std(Value lanes, double divisor) {
    Value std = Statistic.onHost(STD, lanes, lanes.dtype(), (host, x) -> host.std(x, divisor));
    return std.derive(
        lanes,
        lanes,
        std,
        (g, x, y) -> VectorNorm.shareOfEuclidean(g.div(divisor), centred(STD, x), y));
  }

  private static Statistic corrected(
      String op, double correction, BiFunction<Value, Double, Tensor> withDivisor) {
    if (!Double.isFinite(correction) || correction < 0) {
      throw Checks.invalid(op, "correction", correction, "a finite number, 0 or more");
    }
    return Statistic.ofFloats(
        op,
        Double.NaN,
        lanes -> {
          double divisor = lanes.shape().dim(1) - correction;
          return withDivisor.apply(lanes, divisor > 0 ? divisor : Double.NaN);
        });
  }

  /** Subtracts the mean of each line, which is a linear map and its own adjoint. */
  private static Tensor centred(String op, Tensor lanes) {
    Value x = Value.of(lanes);
    Shape shape = x.shape();
    return Launch.like(x, op, shape, shape)
        .offeredIf(false)
        .run(x, shape, (kernels, in) -> x.core.host.centred(in))
        .derive(x, g -> centred(op, g));
  }
}
