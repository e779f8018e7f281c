package org.isotensor.internal.generator;

import static org.isotensor.internal.generator.Normal32.INTEGER_BIAS;
import static org.isotensor.internal.generator.Normal32.INTEGER_BIAS_BITS;
import static org.isotensor.internal.generator.Normal32.SQRT_HALF_BITS;

/** The float32 logarithm and exponential of the stream on arrays, with the scratch for them. */
final class FloatFunctions {
  private static final float LEAST = -87.5f;
  private static final float MOST = 89;
  private static final float LOG2_E = 1.442695f;
  private static final float LN2_HIGH = 0x1.63p-1f;
  private static final float LN2_LOW = -2.1219444e-4f;

  private FloatBits bits = new FloatBits(0);
  private int[] ints = {};
  private int[] moreInts = {};
  private float[] floats = {};

  void minusLog(float[] x, int count) {
    makeRoom(count);
    bits.toBits(x, ints, count);
    minusLog(ints, x, count);
  }

  /** Takes the bits of the numbers, which are lost. */
  void minusLog(int[] numbers, float[] to, int count) {
    makeRoom(count);
    splitExponents(numbers, moreInts, count);
    bits.toFloats(numbers, to, count);
    bits.toFloats(moreInts, floats, count);
    halfLogs(to, floats, count);
  }

  /** The steps are those of {@link Exp}. */
  void exp(float[] x, int count) {
    makeRoom(count);
    reduce(x, floats, count);
    bits.toBits(floats, ints, count);
    halfPowers(ints, count);
    bits.toFloats(ints, floats, count);
    polynomials(x, floats, count);
  }

  private void makeRoom(int count) {
    if (floats.length < count) {
      bits = new FloatBits(count);
      ints = new int[count];
      moreInts = new int[count];
      floats = new float[count];
    }
  }

  private static void splitExponents(int[] mantissas, int[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      int shifted = mantissas[i] - SQRT_HALF_BITS;
      mantissas[i] = (shifted & Blocks.MANTISSA) + SQRT_HALF_BITS;
      biasedExponents[i] = (shifted >> 23) + INTEGER_BIAS_BITS;
    }
  }

  private static void halfLogs(float[] mantissas, float[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      mantissas[i] = Normal32.minusTwoLog(mantissas[i], biasedExponents[i]) * 0.5f;
    }
  }

  private static void reduce(float[] x, float[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      float bounded = Math.min(Math.max(x[i], LEAST), MOST);
      float biased = bounded * LOG2_E + INTEGER_BIAS;
      float k = biased - INTEGER_BIAS;
      x[i] = bounded - k * LN2_HIGH - k * LN2_LOW;
      biasedExponents[i] = biased;
    }
  }

  private static void halfPowers(int[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      biasedExponents[i] = (biasedExponents[i] + (Float.MAX_EXPONENT - 1)) << 23;
    }
  }

  private static void polynomials(float[] x, float[] halfPowers, int count) {
    for (int i = 0; i < count; i++) {
      float r = x[i];
      float sum = ((1f / 5040 * r + 1f / 720) * r + 1f / 120) * r + 1f / 24;
      x[i] = ((((sum * r + 1f / 6) * r + 0.5f) * r + 1) * r + 1) * 2 * halfPowers[i];
    }
  }
}
