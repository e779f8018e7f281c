package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Simd;

/**
 * Sums consecutive floats in the fixed order of docs/arithmetic.md: each block of 256 is padded
 * with zeros and folded in half until one number is left, and the blocks' sums are summed likewise.
 * One instance serves one thread.
 */
public final class RowSum {
  static final int BLOCK = 256;

  /** A block is a square of this side. Four folds sum its columns, and four more their sums. */
  static final int SIDE = 16;

  private final float[] folded;
  private final float[] blockSums;

  /** Prepares for rows of at most {@code longest} elements. */
  public RowSum(int longest) {
    this.folded = new float[longest <= SIDE ? SIDE : BLOCK];
    this.blockSums = new float[Elements.ceilDiv(longest, BLOCK)];
  }

  /** Returns the sum of one or more elements, which is never -0. */
  public float of(float[] x, int start, int count) {
    if (count <= BLOCK) {
      return block(x, start, count) + 0f;
    }
    int blocks = Elements.ceilDiv(count, BLOCK);
    for (int i = 0; i < blocks; i++) {
      blockSums[i] = block(x, start + i * BLOCK, Math.min(BLOCK, count - i * BLOCK));
    }
    return of(blockSums, 0, blocks);
  }

  private float block(float[] x, int start, int count) {
    if (count == BLOCK) {
      sumColumns(x, start);
    } else if (count <= SIDE) {
      for (int i = 0; i < SIDE; i++) {
        folded[i] = i < count ? x[start + i] : 0;
      }
    } else if (Simd.IS_USABLE) {
      System.arraycopy(x, start, folded, 0, count);
      Arrays.fill(folded, count, BLOCK, 0);
      sumColumns(folded, 0);
    } else {
      foldToOneSide(x, start, count);
    }
    return sixteen(folded, 0, 1);
  }

  private void sumColumns(float[] x, int start) {
    if (Simd.IS_USABLE) {
      VectorRows.sumColumns(x, start, folded);
    } else {
      for (int column = 0; column < SIDE; column++) {
        folded[column] = sixteen(x, start + column, SIDE);
      }
    }
  }

  /** Skips the padding, which would cost scalar code as much as the elements. */
  private void foldToOneSide(float[] x, int start, int count) {
    System.arraycopy(x, start, folded, 0, count);
    for (int left = count, half = Integer.highestOneBit(count - 1); half >= SIDE; half /= 2) {
      for (int i = half; i < left; i++) {
        folded[i - half] += folded[i];
      }
      left = half;
    }
  }

  private static float sixteen(float[] x, int at, int step) {
    return (four(x, at, 4 * step) + four(x, at + 2 * step, 4 * step))
        + (four(x, at + step, 4 * step) + four(x, at + 3 * step, 4 * step));
  }

  private static float four(float[] x, int at, int step) {
    return (x[at] + x[at + 2 * step]) + (x[at + step] + x[at + 3 * step]);
  }
}
