package org.isotensor.internal.host.attention;

import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elementwise.DoubleLog;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.spi.UnaryOp;

/**
 * The softmax of a block of scores, but for its division, which costs less on the shorter rows that
 * the weights are multiplied with.
 */
final class Weights {
  private final Block powers;
  private final double[] maxima;
  private final double[] sums;

  /** Overwrites the scores. */
  Weights(Block scores) {
    Loops loops = scores.loops();
    Object array = scores.array();
    int width = scores.width();
    maxima = scores.reduceRows(Reduction.MAX);
    for (int i = 0; i < maxima.length; i++) {
      if (Double.isFinite(maxima[i])) {
        loops.shift(array, i * width, (i + 1) * width, -maxima[i]);
      } else if (!isBlind(i)) {
        spoilVisible(scores, i);
      }
    }
    UnaryLoops.loop(UnaryOp.EXP, scores.dtype()).run(array, array, 0, scores.size());
    powers = scores;
    sums = powers.reduceRows(Reduction.SUM);
  }

  /** Returns {@code exp(score - maximum)}, which is 0 for a hidden key in any row. */
  Block powers() {
    return powers;
  }

  /** Returns the sum of a row's powers, or 1 if it sees no key. */
  double divisor(int row) {
    return isBlind(row) ? 1 : sums[row];
  }

  /** Divides each row of a new block by its {@link #divisor}. */
  void normalize(Block block) {
    int width = block.width();
    for (int i = 0; i < sums.length; i++) {
      block.loops().divide(block.array(), i * width, (i + 1) * width, divisor(i));
    }
  }

  /** Returns a column of the logarithms of the sums of {@code exp(score)}. */
  Block logSums(Loan loan) {
    Block column = Block.blank(sums.length, 1, loan);
    for (int i = 0; i < sums.length; i++) {
      double log = isBlind(i) ? 0 : maxima[i] + DoubleLog.log(sums[i]);
      column.loops().fill(column.array(), i, i + 1, log);
    }
    return column;
  }

  private boolean isBlind(int row) {
    return maxima[row] == Double.NEGATIVE_INFINITY;
  }

  private static void spoilVisible(Block scores, int row) {
    for (int j = 0, at = row * scores.width(); j < scores.width(); j++, at++) {
      if (scores.get(row, j) != Double.NEGATIVE_INFINITY) {
        scores.loops().fill(scores.array(), at, at + 1, Double.NaN);
      }
    }
  }
}
