package org.isotensor.internal.ops;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import org.isotensor.Tensor;
import org.isotensor.internal.host.HostKernels;
import org.isotensor.internal.runtime.Value;

/** The smooth maximum of {@code x}. {@code g} is the gradient of the result {@code y}. */
final class LogSumExp {
  private static final String OP = "logSumExp";

  static final Statistic STATISTIC = Statistic.ofFloats(OP, NEGATIVE_INFINITY, LogSumExp::of);

  private LogSumExp() {}

  private static Tensor of(Value lanes) {
    Value y = Statistic.onHost(OP, lanes, lanes.dtype(), HostKernels::logSumExp);
    return y.derive(lanes, lanes, y, LogSumExp::share);
  }

  /**
   * Not {@code exp(x - y)}, which loses as many digits as y has before the point. Softmax has no
   * answer for a line whose result is infinite, so its infinite elements become tied zeros first.
   */
  private static Tensor share(Tensor g, Tensor x, Tensor y) {
    Tensor result = y.stopGradient();
    Tensor isInfinite = result.abs().eq(POSITIVE_INFINITY);
    Tensor logits =
        x.eq(isInfinite.where(result, Double.NaN)).where(0, x.sub(isInfinite.where(result, 0)));
    return logits.softmax(1).mul(result.eq(NEGATIVE_INFINITY).where(0, g));
  }
}
