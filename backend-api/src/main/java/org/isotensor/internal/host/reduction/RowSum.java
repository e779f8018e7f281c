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

  // Memory is read faster from many pages in turn than from one after the other.
  private static final int STREAMS = 16;
  private static final int BLOCKS_PER_PAGE = 4;

  private final float[] folded;
  private final float[] blockSums;

  /** Prepares for rows of at most {@code longest} elements. */
  public RowSum(int longest) {
    this.folded = new float[longest <= 4 * SIDE ? SIDE : BLOCK];
    this.blockSums = new float[Elements.ceilDiv(longest, BLOCK)];
  }

  /** Returns the sum of one or more elements, which is never -0. */
  public float of(float[] x, int start, int count) {
    if (count <= BLOCK) {
      return block(x, start, count) + 0f;
    }
    int blocks = Elements.ceilDiv(count, BLOCK);
    int stride = Math.max(BLOCKS_PER_PAGE, blocks / STREAMS);
    for (int first = 0; first < stride; first++) {
      for (int i = first; i < blocks; i += stride) {
        blockSums[i] = block(x, start + i * BLOCK, Math.min(BLOCK, count - i * BLOCK));
      }
    }
    return of(blockSums, 0, blocks);
  }

  private float block(float[] x, int start, int count) {
    if (count <= SIDE) {
      return paddedSixteen(x, start, count);
    } else if (count == BLOCK) {
      sumColumns(x, start);
    } else if (count <= 4 * SIDE) {
      for (int column = 0; column < SIDE; column++) {
        folded[column] = paddedFour(x, start + column, SIDE, count - column);
      }
    } else {
      System.arraycopy(x, start, folded, 0, count);
      Arrays.fill(folded, count, BLOCK, 0);
      sumColumns(folded, 0);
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

  /** As {@link #sixteen}, with zeros from {@code left} places on. */
  private static float paddedSixteen(float[] x, int at, int left) {
    return (paddedFour(x, at, 4, left) + paddedFour(x, at + 2, 4, left - 2))
        + (paddedFour(x, at + 1, 4, left - 1) + paddedFour(x, at + 3, 4, left - 3));
  }

  private static float paddedFour(float[] x, int at, int step, int left) {
    return ((left > 0 ? x[at] : 0) + (left > 2 * step ? x[at + 2 * step] : 0))
        + ((left > step ? x[at + step] : 0) + (left > 3 * step ? x[at + 3 * step] : 0));
  }

  private static float sixteen(float[] x, int at, int step) {
    return (four(x, at, 4 * step) + four(x, at + 2 * step, 4 * step))
        + (four(x, at + step, 4 * step) + four(x, at + 3 * step, 4 * step));
  }

  private static float four(float[] x, int at, int step) {
    return (x[at] + x[at + 2 * step]) + (x[at + step] + x[at + 3 * step]);
  }
}
