package org.isotensor.internal.host.reduction;

import static org.isotensor.internal.host.reduction.RowSum.BLOCK;

import org.isotensor.internal.host.elements.Elements;

/** Reduces consecutive doubles or longs. One instance serves one thread. */
public final class WideRows {
  private final double[] folded;
  private final double[] blockSums;

  /** Prepares for rows of at most {@code longest} elements. */
  public WideRows(int longest) {
    this.folded = new double[Math.min(longest, BLOCK)];
    this.blockSums = new double[Elements.ceilDiv(longest, BLOCK)];
  }

  /** Adds in the order of {@link RowSum}. */
  public double sum(double[] x, int start, int count) {
    if (count <= BLOCK) {
      return block(x, start, count) + 0d;
    }
    int blocks = Elements.ceilDiv(count, BLOCK);
    for (int i = 0; i < blocks; i++) {
      blockSums[i] = block(x, start + i * BLOCK, Math.min(BLOCK, count - i * BLOCK));
    }
    return sum(blockSums, 0, blocks);
  }

  private double block(double[] x, int start, int count) {
    int left = count;
    if (count == BLOCK) {
      left = BLOCK / 8;
      for (int i = 0; i < BLOCK / 8; i++) {
        folded[i] = four(x, start + i, BLOCK / 4) + four(x, start + i + BLOCK / 8, BLOCK / 4);
      }
    } else {
      System.arraycopy(x, start, folded, 0, count);
    }
    for (int half; left > 1; left = half) {
      half = Integer.highestOneBit(left - 1);
      for (int i = half; i < left; i++) {
        folded[i - half] += folded[i];
      }
    }
    return folded[0];
  }

  private static double four(double[] x, int at, int step) {
    return (x[at] + x[at + 2 * step]) + (x[at + step] + x[at + 3 * step]);
  }

  static long sum(long[] x, int start, int count) {
    long total = 0;
    for (int i = start; i < start + count; i++) {
      total += x[i];
    }
    return total;
  }

  static double extreme(boolean isMax, double[] x, int start, int count) {
    double sign = isMax ? 1 : -1;
    double even = sign * x[start];
    double odd = sign * x[start + count - 1];
    for (int i = start; i < start + count - 1; i += 2) {
      even = Math.max(even, sign * x[i]);
      odd = Math.max(odd, sign * x[i + 1]);
    }
    return sign * Math.max(even, odd);
  }

  static long extreme(boolean isMax, long[] x, int start, int count) {
    long best = x[start];
    for (int i = start + 1; i < start + count; i++) {
      best = isMax ? Math.max(best, x[i]) : Math.min(best, x[i]);
    }
    return best;
  }
}
