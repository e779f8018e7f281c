package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.isotensor.DType;
import org.isotensor.random.Distribution;

/**
 * Integers in a range: an element's words, read as a fraction, times the size of the range.
 * Rejection would tie an element to its neighbors, so spare words make the bias negligible instead.
 */
final class IntegerDecoder implements WordDecoder {
  private final long min;

  /** Unsigned. */
  private final long range;

  private final int wordsPerElement;
  private final int[] words;
  private final long[] values;
  private final Buffer tile;

  IntegerDecoder(Distribution.Integers integers, DType dtype, int capacity) {
    min = integers.min();
    range = integers.max() - min;
    wordsPerElement = wordsPerElement(integers);
    words = new int[4 * capacity];
    values = new long[words.length / wordsPerElement];
    tile =
        switch (dtype) {
          case INT32 -> IntBuffer.wrap(words);
          case INT64 -> LongBuffer.wrap(values);
          default -> throw StreamDTypes.undefined(dtype);
        };
  }

  static int wordsPerElement(Distribution.Integers integers) {
    long range = integers.max() - integers.min();
    if (Long.compareUnsigned(range, 1L << 32) > 0) {
      return 4;
    }
    return Long.bitCount(range) == 1 ? 1 : 2;
  }

  @Override
  public Buffer decode(Blocks blocks) {
    int count = 4 * blocks.count() / wordsPerElement;
    blocks.interleave(words);
    switch (wordsPerElement) {
      case 1 -> fromOneWord(count);
      case 2 -> fromTwoWords(count);
      default -> fromFourWords(count);
    }
    if (tile instanceof IntBuffer) {
      for (int i = 0; i < count; i++) {
        words[i] = (int) values[i];
      }
    }
    return tile;
  }

  private void fromOneWord(int count) {
    for (int i = 0; i < count; i++) {
      values[i] = min + ((Integer.toUnsignedLong(words[i]) * range) >>> 32);
    }
  }

  private void fromTwoWords(int count) {
    for (int i = 0; i < count; i++) {
      values[i] = min + highProduct(Blocks.join(words[2 * i], words[2 * i + 1]), range);
    }
  }

  private void fromFourWords(int count) {
    for (int i = 0; i < count; i++) {
      long high = Blocks.join(words[4 * i], words[4 * i + 1]);
      long low = Blocks.join(words[4 * i + 2], words[4 * i + 3]);
      long a = high * range;
      long b = highProduct(low, range);
      long carry = ((a & b) | ((a | b) & ~(a + b))) >>> 63;
      values[i] = min + highProduct(high, range) + carry;
    }
  }

  /** Returns the upper 64 bits of an unsigned product. */
  private static long highProduct(long a, long b) {
    return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
  }
}
