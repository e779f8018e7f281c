package org.isotensor.internal.generator;

/**
 * A tile of Philox blocks with one array, or lane, for each of a block's four words. The lanes
 * first hold block numbers, then the words, and then whatever a sampler leaves in them.
 */
final class Blocks {
  /** Long enough to hide the ends of the vector loops, and short enough for the nearest caches. */
  static final int PER_TILE = 2048;

  /** The bits of a word that make a float32 uniform. */
  static final int MANTISSA = 0x7fffff;

  static final int ONE_BITS = 0x3f800000;

  final int[] word0;
  final int[] word1;
  final int[] word2;
  final int[] word3;
  private int count;

  Blocks(int capacity) {
    word0 = new int[capacity];
    word1 = new int[capacity];
    word2 = new int[capacity];
    word3 = new int[capacity];
  }

  int capacity() {
    return word0.length;
  }

  int count() {
    return count;
  }

  void clear() {
    count = 0;
  }

  /**
   * Appends consecutive block numbers, none below those before: the low halves to {@link #word2}
   * and the high halves to {@link #word3}.
   */
  void add(long first, int length) {
    int end = count + length;
    long number = first;
    for (int i = count; i < end; i++, number++) {
      word2[i] = (int) number;
      word3[i] = (int) (number >>> 32);
    }
    count = end;
  }

  /** Copies the words out in the order of the stream. */
  void interleave(int[] words) {
    for (int i = 0; i < count; i++) {
      words[4 * i] = word0[i];
      words[4 * i + 1] = word1[i];
      words[4 * i + 2] = word2[i];
      words[4 * i + 3] = word3[i];
    }
  }

  /** Copies the words out in the order of the stream, each as the bits of a float. */
  void interleave(float[] values) {
    for (int i = 0; i < count; i++) {
      values[4 * i] = Float.intBitsToFloat(word0[i]);
      values[4 * i + 1] = Float.intBitsToFloat(word1[i]);
      values[4 * i + 2] = Float.intBitsToFloat(word2[i]);
      values[4 * i + 3] = Float.intBitsToFloat(word3[i]);
    }
  }

  /** Replaces each word by the bits of one plus its float32 uniform. */
  void toOnePlusUniform() {
    toOnePlusUniform(word0, count);
    toOnePlusUniform(word1, count);
    toOnePlusUniform(word2, count);
    toOnePlusUniform(word3, count);
  }

  private static void toOnePlusUniform(int[] lane, int count) {
    for (int i = 0; i < count; i++) {
      lane[i] = (lane[i] & MANTISSA) | ONE_BITS;
    }
  }

  /** Writes the two float64 uniforms of each block, in the order of the stream. */
  void uniforms(double[] values) {
    for (int i = 0; i < count; i++) {
      values[2 * i] = uniform(word0[i], word1[i]);
      values[2 * i + 1] = uniform(word2[i], word3[i]);
    }
  }

  /** Returns the float64 uniform of two words. */
  static double uniform(int high, int low) {
    return Double.longBitsToDouble(join((high & 0xfffff) | 0x3ff00000, low)) - 1;
  }

  static long join(int high, int low) {
    return ((long) high << 32) | Integer.toUnsignedLong(low);
  }
}
