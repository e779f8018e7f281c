package org.isotensor.internal.generator;

/**
 * Philox rounds as plain loops, which HotSpot vectorizes with no flag.
 *
 * <p>HotSpot has no vector instruction for the high half of a 32-bit product, so it is put together
 * from 16-bit halves: {@code x m = 2^32 xh mh + 2^16 (xh ml + xl mh) + xl ml}. Taking {@code 2^16
 * xl} for the last term errs upwards by less than 2^32, which rounding down removes once the known
 * low half is subtracted. And as {@code xl = x - 2^16 xh}, the middle term can do without {@code
 * xl}.
 */
final class LaneRounds {
  private static final int HIGH_0 = Philox.MULTIPLIER_0 >>> 16;
  private static final int CROSS_0 = (Philox.MULTIPLIER_0 & 0xffff) - ((HIGH_0 + 1) << 16);

  // The middle term of this multiplier would overflow; that of its negation does not.
  private static final int HIGH_1 = -Philox.MULTIPLIER_1 >>> 16;
  private static final int CROSS_1 = (-Philox.MULTIPLIER_1 & 0xffff) - ((HIGH_1 + 1) << 16);

  private LaneRounds() {}

  /** Applies rounds 3 to 10 to every block, given the keys of round 1. */
  static void lastEight(Blocks blocks, int key0, int key1) {
    int[] c0 = blocks.word0;
    int[] c1 = blocks.word1;
    int[] c2 = blocks.word2;
    int[] c3 = blocks.word3;
    for (int round = 2; round < Philox.ROUNDS; round++) {
      multiply0(c0, c3, key1 + round * Philox.KEY_STEP_1, blocks.count());
      multiply1(c2, c1, key0 + round * Philox.KEY_STEP_0, blocks.count());
      // Working in place moves each word one lane along; eight rounds bring it home.
      int[] first = c0;
      c0 = c1;
      c1 = c2;
      c2 = c3;
      c3 = first;
    }
  }

  /**
   * Keeps the low halves of the products, and mixes the high ones and the key into {@code mixed}.
   */
  static void multiply0(int[] factors, int[] mixed, int key, int count) {
    for (int i = 0; i < count; i++) {
      int x = factors[i];
      int top = x >>> 16;
      int low = x * Philox.MULTIPLIER_0;
      int middle = x * (HIGH_0 + 1) + top * CROSS_0;
      factors[i] = low;
      mixed[i] ^= key ^ (top * HIGH_0 + ((middle - (low >>> 16)) >>> 16));
    }
  }

  /** As {@link #multiply0}, for the other multiplier. */
  static void multiply1(int[] factors, int[] mixed, int key, int count) {
    for (int i = 0; i < count; i++) {
      int x = factors[i];
      int top = x >>> 16;
      int low = x * Philox.MULTIPLIER_1;
      int middle = x * (HIGH_1 + 1) + top * CROSS_1;
      factors[i] = low;
      mixed[i] ^= key ^ (x - top * HIGH_1 - ((middle + (low >>> 16)) >>> 16));
    }
  }
}
