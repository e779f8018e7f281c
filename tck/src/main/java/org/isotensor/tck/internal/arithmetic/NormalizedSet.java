package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.Functions.round;

import java.util.Arrays;
import org.isotensor.DType;

/**
 * The statistics of one set, as docs/layers/normalization.md defines them.
 *
 * @param inverse the inverse deviation, i
 * @param z the normalized elements, as {@code [entries, length]}
 */
record NormalizedSet(double mean, double variance, double inverse, Plain z) {
  /** Returns the statistics of the forward pass. */
  static NormalizedSet measured(Plain x, boolean isCentred, double epsilon) {
    NormalizedSet quick = quickly(x, isCentred, epsilon);
    return quick.isOrdinary() ? quick : carefully(x, isCentred, epsilon);
  }

  static NormalizedSet given(Plain x, double mean, double variance, double epsilon) {
    return by(x, mean, variance, 1 / Math.sqrt(variance + epsilon));
  }

  /** Returns the statistics of the backward pass. */
  static NormalizedSet recalled(Plain x, boolean isCentred, double epsilon) {
    NormalizedSet forward = measured(x, isCentred, epsilon);
    NormalizedSet rounded =
        by(x, round(x.dtype(), forward.mean), forward.variance, round(x.dtype(), forward.inverse));
    return rounded.isOrdinary() ? rounded : carefully(x, isCentred, epsilon);
  }

  private boolean isOrdinary() {
    return z.dtype() == DType.FLOAT32
        && Math.abs(mean) * inverse <= 16
        && inverse >= 0x1p-40
        && inverse <= 0x1p40;
  }

  private static NormalizedSet by(Plain x, double mean, double variance, double inverse) {
    double shift = round(x.dtype(), mean);
    double factor = round(x.dtype(), inverse);
    return new NormalizedSet(mean, variance, inverse, x.map(v -> v - shift).map(d -> d * factor));
  }

  private static NormalizedSet quickly(Plain x, boolean isCentred, double epsilon) {
    int n = x.size();
    double mu = isCentred ? Totals.of(x).ofSet() / n : 0;
    double mean = round(x.dtype(), mu);
    double variance = new Totals(x, x).ofSet() / n - mu * mu;
    if (mean * mean > variance) {
      Plain d = x.map(v -> v - mean);
      double c = Totals.of(d).ofSet() / n;
      return given(x, mean + c, Math.max(0, new Totals(d, d).ofSet() / n - c * c), epsilon);
    }
    return given(x, mean, variance, epsilon);
  }

  private static NormalizedSet carefully(Plain x, boolean isCentred, double epsilon) {
    int n = x.size();
    double largest =
        Arrays.stream(x.values()).map(Math::abs).filter(v -> !Double.isNaN(v)).max().orElse(0);
    double f = largest > 0x1p470 ? 0x1p-560 : largest < 0x1p-470 ? 0x1p560 : 1;
    Plain y = x.cast(DType.FLOAT64).map(v -> v * f);
    double first = y.at(0);
    double mu = isCentred ? first + inTurn(y.map(v -> v - first)) / n : 0;
    Plain d = y.map(v -> v - mu);
    double c = isCentred ? inTurn(d) / n : 0;
    double v = Math.max(0, inTurn(d.square()) / n - c * c);
    double sigma = StrictMath.hypot(Math.sqrt(v) / f, Math.sqrt(epsilon));
    Plain z = d.map(one -> (one - c) / (sigma * f)).cast(x.dtype());
    return new NormalizedSet((mu + c) / f, v / f / f, 1 / sigma, z);
  }

  private static double inTurn(Plain terms) {
    return Arrays.stream(terms.values()).reduce(0, Double::sum);
  }
}
