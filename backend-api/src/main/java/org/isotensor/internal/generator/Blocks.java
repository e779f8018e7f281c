package org.isotensor.internal.generator;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A tile of Philox blocks with one array, or lane, for each of a block's four words. The lanes
 * first hold block numbers, then the words, and then whatever a decoder leaves in them.
 */
final class Blocks {
  /** Long enough to hide the ends of the vector loops, and short enough for the nearest caches. */
  static final int PER_TILE = 2048;

  /** The bits of a word that make a float32 uniform. */
  static final int MANTISSA = 0x7fffff;

  static final int ONE_BITS = 0x3f800000;

  private static final int[] INDICES = IntStream.range(0, PER_TILE).toArray();

  final int[] word0;
  final int[] word1;
  final int[] word2;
  final int[] word3;
  private final int capacity;
  private int count;

  Blocks(int capacity) {
    this.capacity = capacity;
    word0 = new int[padded(capacity)];
    word1 = new int[padded(capacity)];
    word2 = new int[padded(capacity)];
    word3 = new int[padded(capacity)];
  }

  /**
   * Returns a length for a lane. With its 16-byte header a full one then takes whole cache lines,
   * but not whole pages, so lanes made in a row share their alignment and do not collide in the
   * cache.
   */
  static int padded(int capacity) {
    return capacity == PER_TILE ? capacity + 268 : capacity;
  }

  int capacity() {
    return capacity;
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
    if (count == 0 && first >>> 32 == (first + length - 1) >>> 32) {
      countFrom((int) first, word2, length);
      Arrays.fill(word3, 0, length, (int) (first >>> 32));
      count = length;
      return;
    }
    int end = count + length;
    long number = first;
    for (int i = count; i < end; i++, number++) {
      word2[i] = (int) number;
      word3[i] = (int) (number >>> 32);
    }
    count = end;
  }

  /** Appends one block number. */
  void add(long number) {
    word2[count] = (int) number;
    word3[count++] = (int) (number >>> 32);
  }

  /** HotSpot 17 vectorizes a loop that reads a table, but not one that stores its own index. */
  private static void countFrom(int first, int[] lane, int length) {
    for (int i = 0; i < length; i++) {
      lane[i] = first + INDICES[i];
    }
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

  /** Copies the halves of the words out in the order of the stream, each low half first. */
  void interleave(char[] halves) {
    for (int i = 0; i < count; i++) {
      split(word0[i], halves, 8 * i);
      split(word1[i], halves, 8 * i + 2);
      split(word2[i], halves, 8 * i + 4);
      split(word3[i], halves, 8 * i + 6);
    }
  }

  private static void split(int word, char[] halves, int at) {
    halves[at] = (char) word;
    halves[at + 1] = (char) (word >>> 16);
  }

  /** Copies the words out in the order of the stream, each as the bits of a float. */
  void interleave(float[] values, int at) {
    for (int i = 0; i < count; i++) {
      values[at + 4 * i] = Float.intBitsToFloat(word0[i]);
      values[at + 4 * i + 1] = Float.intBitsToFloat(word1[i]);
      values[at + 4 * i + 2] = Float.intBitsToFloat(word2[i]);
      values[at + 4 * i + 3] = Float.intBitsToFloat(word3[i]);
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
