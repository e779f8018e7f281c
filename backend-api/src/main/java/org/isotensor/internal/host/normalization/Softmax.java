package org.isotensor.internal.host.normalization;

import static org.isotensor.spi.BinaryOp.DIV;
import static org.isotensor.spi.BinaryOp.MUL;
import static org.isotensor.spi.BinaryOp.SUB;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.UnaryOp;

/**
 * Softmax and its logarithm along any axis, and their gradients. With {@code d = x - max(x)} and
 * {@code s = sum(exp(d))}, they have the bits of {@code exp(d) / s} and {@code d - log(s)} as the
 * other host kernels compute them.
 */
public final class Softmax {
  private Softmax() {}

  public static void apply(Workers workers, Elements x, Axis axis, boolean log, Elements result) {
    if (areShortRows(x, axis)) {
      RowSoftmax.apply(workers, x, axis.length(), log, result);
    } else {
      Panel.forEach(workers, x.dtype(), axis, panel -> panel.store(of(panel, x, log), result));
    }
  }

  /** Gives {@code y * (g - sum(g * y))}, or for the logarithm {@code g - exp(y) * sum(g)}. */
  public static void gradient(
      Workers workers, Elements upstream, Elements y, Axis axis, boolean log, Elements result) {
    if (areShortRows(y, axis)) {
      new RowSoftmaxGradient(upstream, y, axis.length(), log).apply(workers, result);
      return;
    }
    Panel.forEach(
        workers,
        y.dtype(),
        axis,
        panel -> {
          Elements g = panel.of(upstream);
          Elements values = panel.of(y);
          panel.store(log ? ofLogarithms(panel, g, values) : ofShares(panel, g, values), result);
        });
  }

  /** Returns the result for a panel's part of a tensor. */
  static Elements of(Panel panel, Elements x, boolean log) {
    Elements values = panel.of(x);
    if (areShortRows(x, panel.whole())) {
      Elements result = panel.loan().elements(values.size());
      RowSoftmax.apply(panel.workers(), values, panel.own().length(), log, result);
      return result;
    }
    Elements shifted = panel.withLines(SUB, values, panel.reduce(Reduction.MAX, values));
    Elements powers = UnaryLoops.view(UnaryOp.EXP, shifted);
    if (log) {
      Elements sums = panel.reduce(Reduction.SUM, powers);
      UnaryLoops.apply(panel.workers(), UnaryOp.LOG, sums, sums);
      return panel.withLines(SUB, shifted, sums);
    }
    Elements kept = panel.kept(powers);
    return panel.withLines(DIV, kept, panel.reduce(Reduction.SUM, kept));
  }

  private static boolean areShortRows(Elements x, Axis axis) {
    return x.dtype() == DType.FLOAT32 && axis.inner() == 1 && axis.length() <= Elements.CHUNK;
  }

  private static Elements ofShares(Panel panel, Elements g, Elements y) {
    Elements sums = panel.reduce(Reduction.SUM, BinaryLoops.view(MUL, g, y));
    return BinaryLoops.view(MUL, y, panel.withLines(SUB, g, sums));
  }

  private static Elements ofLogarithms(Panel panel, Elements g, Elements y) {
    Elements sums = panel.reduce(Reduction.SUM, g);
    return BinaryLoops.view(SUB, g, panel.withLines(MUL, UnaryLoops.view(UnaryOp.EXP, y), sums));
  }
}
