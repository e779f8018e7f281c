package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.isotensor.DType;
import org.isotensor.random.Distribution;

/** Ones and zeros of float64, int32, int64 or bool, one from each word. */
final class BernoulliDecoder implements WordDecoder {
  private final Distribution.Bernoulli bernoulli;
  private final int[] flags;
  private final Buffer tile;

  BernoulliDecoder(Distribution.Bernoulli bernoulli, DType dtype, int capacity) {
    int size = 4 * capacity;
    this.bernoulli = bernoulli;
    flags = new int[size];
    tile =
        switch (dtype) {
          case FLOAT32 -> throw new IllegalArgumentException("float32 has a decoder of its own");
          case FLOAT64 -> DoubleBuffer.allocate(size);
          case INT32 -> IntBuffer.wrap(flags);
          case INT64 -> LongBuffer.allocate(size);
          case BOOL -> ByteBuffer.allocate(size);
          case FLOAT16, BFLOAT16, INT8, UINT8 -> throw StreamDTypes.undefined(dtype);
        };
  }

  @Override
  public Buffer decode(Blocks blocks) {
    compare(blocks, bernoulli, 1);
    blocks.interleave(flags);
    convertFlags(4 * blocks.count());
    return tile;
  }

  /** Replaces each word by {@code one} or by 0. */
  static void compare(Blocks blocks, Distribution.Bernoulli bernoulli, int one) {
    long threshold = Math.round(bernoulli.p() * 0x1p32);
    compare(blocks.word0, threshold, one, blocks.count());
    compare(blocks.word1, threshold, one, blocks.count());
    compare(blocks.word2, threshold, one, blocks.count());
    compare(blocks.word3, threshold, one, blocks.count());
  }

  /** Halves both sides so that a subtraction's sign is the answer: a branch would not vectorize. */
  private static void compare(int[] lane, long threshold, int one, int count) {
    int half = (int) (threshold >>> 1);
    int odd = (int) threshold & 1;
    for (int i = 0; i < count; i++) {
      int word = lane[i];
      lane[i] = (((word >>> 1) - half - (~word & odd)) >> 31) & one;
    }
  }

  private void convertFlags(int count) {
    Object array = tile.array();
    if (array instanceof byte[] bytes) {
      for (int i = 0; i < count; i++) {
        bytes[i] = (byte) flags[i];
      }
    } else if (array instanceof long[] longs) {
      for (int i = 0; i < count; i++) {
        longs[i] = flags[i];
      }
    } else if (array instanceof double[] doubles) {
      for (int i = 0; i < count; i++) {
        doubles[i] = flags[i];
      }
    }
  }
}
