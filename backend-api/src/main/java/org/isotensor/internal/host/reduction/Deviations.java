package org.isotensor.internal.host.reduction;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.UnaryOp;

/**
 * The distances of floats from the mean of their line, in float64. The line's first element is
 * subtracted before the mean is taken, so a common offset costs no digit, and equal elements give
 * 0.
 */
public final class Deviations {
  private final Lines lines;
  private final Scaling scaling;
  private final Elements scaled;

  public Deviations(Lines lines, Elements x) {
    Scaling scaling = new Scaling(lines, x);
    double[] firsts = lines.firsts(x);
    Elements shifted =
        lines.combine(
            scaling.apply(x), BinaryOp.SUB, lines.each(i -> firsts[i] * scaling.factor(i)));
    double[] sums = lines.reduce(Reduction.SUM, shifted);
    int length = lines.axis().length();
    this.lines = lines;
    this.scaling = scaling;
    this.scaled = lines.combine(shifted, BinaryOp.SUB, lines.each(i -> sums[i] / length));
  }

  public void variance(double divisor, Elements result) {
    double[] sums = sumsOfSquares();
    lines.write(i -> sums[i] / divisor / scaling.factor(i) / scaling.factor(i), result);
  }

  public void std(double divisor, Elements result) {
    double[] sums = sumsOfSquares();
    lines.write(i -> Math.sqrt(sums[i] / divisor) / scaling.factor(i), result);
  }

  public void copyTo(Elements result) {
    scaling.undo(scaled).as(result.dtype()).copyTo(lines.workers(), result);
  }

  private double[] sumsOfSquares() {
    return lines.reduce(Reduction.SUM, UnaryLoops.view(UnaryOp.SQUARE, scaled));
  }
}
