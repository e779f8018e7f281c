package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.FloatBuffer;

/**
 * Standard exponential float32 values. The pass that puts the words in order is scalar anyway, so
 * it also finds the bits that the logarithm starts from.
 */
final class Exponential32 implements WordDecoder {
  /** Taking this from one plus a uniform value leaves, exactly, that value plus half a step. */
  private static final float ALMOST_ONE = 1 - 0x1p-24f;

  private final FloatFunctions functions = new FloatFunctions();
  private final FloatBuffer tile;
  private final int[] bits;

  Exponential32(int capacity) {
    tile = FloatBuffer.allocate(4 * capacity);
    bits = new int[4 * capacity];
  }

  @Override
  public Buffer decode(Blocks blocks) {
    blocks.toOnePlusUniform();
    interleave(blocks.word0, blocks.word1, blocks.word2, blocks.word3, bits, blocks.count());
    functions.minusLog(bits, tile.array(), 4 * blocks.count());
    return tile;
  }

  private static void interleave(int[] a, int[] b, int[] c, int[] d, int[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[4 * i] = open(a[i]);
      to[4 * i + 1] = open(b[i]);
      to[4 * i + 2] = open(c[i]);
      to[4 * i + 3] = open(d[i]);
    }
  }

  private static int open(int onePlusUniform) {
    return Float.floatToRawIntBits(Float.intBitsToFloat(onePlusUniform) - ALMOST_ONE);
  }
}
