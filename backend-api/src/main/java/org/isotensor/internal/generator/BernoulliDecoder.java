package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.isotensor.DType;
import org.isotensor.random.Distribution;

/** Ones and zeros of any dtype, one from each word. */
final class BernoulliDecoder implements WordDecoder {
  /** From 0 to 2^32. */
  private final long threshold;

  private final int[] flags;
  private final Buffer tile;

  BernoulliDecoder(Distribution.Bernoulli bernoulli, DType dtype, int capacity) {
    int size = 4 * capacity;
    threshold = Math.round(bernoulli.p() * 0x1p32);
    flags = new int[dtype == DType.FLOAT32 ? 0 : size];
    tile =
        switch (dtype) {
          case FLOAT32 -> FloatBuffer.allocate(size);
          case FLOAT64 -> DoubleBuffer.allocate(size);
          case INT32 -> IntBuffer.wrap(flags);
          case INT64 -> LongBuffer.allocate(size);
          case BOOL -> ByteBuffer.allocate(size);
        };
  }

  @Override
  public Buffer decode(Blocks blocks) {
    if (tile instanceof FloatBuffer floats) {
      compare(blocks, Blocks.ONE_BITS);
      blocks.interleave(floats.array());
    } else {
      compare(blocks, 1);
      blocks.interleave(flags);
      convertFlags(4 * blocks.count());
    }
    return tile;
  }

  private void compare(Blocks blocks, int one) {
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
