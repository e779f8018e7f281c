package org.isotensor.internal.host.reduction;

import static org.isotensor.DType.FLOAT64;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.DoubleLog;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.UnaryOp;

/** Sums of powers and of exponentials, whose terms are taken relative to the largest of a line. */
public final class Magnitudes {
  private Magnitudes() {}

  public static void norm(Lines lines, Elements x, double order, Elements result) {
    if (order == 2) {
      Scaling scaling = new Scaling(lines, x);
      double[] sums =
          lines.reduce(Reduction.SUM, UnaryLoops.view(UnaryOp.SQUARE, scaling.apply(x)));
      lines.write(i -> Math.sqrt(sums[i]) / scaling.factor(i), result);
      return;
    }
    // No power of two would do: a high power of anything but 1 leaves the range.
    Elements sizes = UnaryLoops.view(UnaryOp.ABS, x.widened());
    double[] largest = lines.reduce(Reduction.MAX, sizes);
    double[] units =
        lines.each(i -> largest[i] > 0 && Double.isFinite(largest[i]) ? largest[i] : 1);
    double[] sums =
        lines.reduce(Reduction.SUM, power(lines.combine(sizes, BinaryOp.DIV, units), order));
    double[] roots =
        (double[]) power(Elements.of(FLOAT64, sums), 1 / order).readWhole(lines.workers());
    lines.write(i -> roots[i] * units[i], result);
  }

  /** Sums in the dtype of the elements, as softmax does. */
  public static void logSumExp(Lines lines, Elements x, Elements result) {
    double[] largest = lines.reduce(Reduction.MAX, x);
    double[] shifts = lines.each(i -> Double.isFinite(largest[i]) ? largest[i] : 0);
    double[] sums =
        lines.reduce(
            Reduction.SUM, UnaryLoops.view(UnaryOp.EXP, lines.combine(x, BinaryOp.SUB, shifts)));
    lines.write(i -> DoubleLog.log(sums[i]) + shifts[i], result);
  }

  private static Elements power(Elements bases, double exponent) {
    Elements exponents =
        Strided.repeat(Elements.of(FLOAT64, new double[] {exponent}), bases.size());
    return BinaryLoops.view(BinaryOp.POW, bases, exponents);
  }
}
