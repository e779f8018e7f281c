package org.isotensor.internal.generator;

import static org.isotensor.internal.generator.Normal32.INTEGER_BIAS_BITS;
import static org.isotensor.internal.generator.Normal32.SQRT_HALF_BITS;

import java.nio.Buffer;
import java.nio.FloatBuffer;

/**
 * Standard exponential float32 values. The pass that puts the words in order is scalar anyway, so
 * it also takes their uniform values apart for the logarithm.
 */
final class Exponential32 implements WordDecoder {
  /** Taking this from one plus a uniform value leaves, exactly, that value plus half a step. */
  private static final float ALMOST_ONE = 1 - 0x1p-24f;

  private final FloatBuffer tile;
  private final float[] biasedExponents;

  Exponential32(int capacity) {
    tile = FloatBuffer.allocate(4 * capacity);
    biasedExponents = new float[4 * capacity];
  }

  @Override
  public Buffer decode(Blocks blocks) {
    blocks.toOnePlusUniform();
    split(blocks, tile.array(), biasedExponents);
    FloatFunctions.halfLogs(tile.array(), biasedExponents, 4 * blocks.count());
    return tile;
  }

  private static void split(Blocks blocks, float[] mantissas, float[] biasedExponents) {
    for (int i = 0; i < blocks.count(); i++) {
      split(blocks.word0[i], mantissas, biasedExponents, 4 * i);
      split(blocks.word1[i], mantissas, biasedExponents, 4 * i + 1);
      split(blocks.word2[i], mantissas, biasedExponents, 4 * i + 2);
      split(blocks.word3[i], mantissas, biasedExponents, 4 * i + 3);
    }
  }

  private static void split(int onePlus, float[] mantissas, float[] biasedExponents, int at) {
    int shifted =
        Float.floatToRawIntBits(Float.intBitsToFloat(onePlus) - ALMOST_ONE) - SQRT_HALF_BITS;
    mantissas[at] = Float.intBitsToFloat((shifted & Blocks.MANTISSA) + SQRT_HALF_BITS);
    biasedExponents[at] = Float.intBitsToFloat((shifted >> 23) + INTEGER_BIAS_BITS);
  }
}
