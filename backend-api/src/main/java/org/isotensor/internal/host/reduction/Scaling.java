package org.isotensor.internal.host.reduction;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * A power of two for each line that brings its largest magnitude near 1, so that float64 holds its
 * sums and squares. It holds those of a narrower dtype as they are.
 */
final class Scaling {
  private final Lines lines;
  private final double @Nullable [] factors;

  Scaling(Lines lines, Elements x) {
    this.lines = lines;
    this.factors = x.dtype() == DType.FLOAT64 ? factors(lines, x) : null;
  }

  private static double[] factors(Lines lines, Elements x) {
    double[] largest = lines.reduce(Reduction.MAX, UnaryLoops.view(UnaryOp.ABS, x));
    int limit = -Double.MIN_EXPONENT;
    return lines.each(
        i -> Math.scalb(1.0, -Math.max(-limit, Math.min(limit, Math.getExponent(largest[i])))));
  }

  double factor(int line) {
    return factors == null ? 1 : factors[line];
  }

  /** Returns a view in float64. */
  Elements apply(Elements x) {
    return factors == null ? x.widened() : lines.combine(x, BinaryOp.MUL, factors);
  }

  Elements undo(Elements scaled) {
    return factors == null ? scaled : lines.combine(scaled, BinaryOp.DIV, factors);
  }
}
