package org.isotensor.internal.generator;

import org.isotensor.random.Distribution;

/** Normal float32 values by Box-Muller, two from each pair of words. */
final class Normal32 extends Float32Decoder {
  static final int EPSILON_BITS = Float.floatToRawIntBits(1e-7f);
  static final int SQRT_HALF_BITS = 0x3f3504f3;
  static final float MINUS_TWO_LN_2 = -1.3862944f;

  // The polynomials for the logarithm and the sine, from the constant term up.
  static final float L0 = -4;
  static final float L1 = -1.3333364f;
  static final float L2 = -0.7994969f;
  static final float L3 = -0.5984904f;
  static final float S0 = 6.2831855f;
  static final float S1 = -41.341682f;
  static final float S2 = 81.60248f;
  static final float S3 = -76.58117f;
  static final float S4 = 39.759827f;

  /** Adding a small integer to this float's bits adds it to the float's value. */
  static final float INTEGER_BIAS = 0x1.8p23f;

  static final int INTEGER_BIAS_BITS = Float.floatToRawIntBits(INTEGER_BIAS);

  private final float mean;
  private final float stddev;
  private final FloatBits bits;
  private final float[] radii;
  private final float[][] lanes;

  Normal32(Distribution.Normal normal, int capacity) {
    super(capacity);
    mean = (float) normal.mean();
    stddev = (float) normal.stddev();
    bits = new FloatBits(capacity);
    radii = new float[Blocks.padded(capacity)];
    lanes =
        new float[][] {
          new float[Blocks.padded(capacity)],
          new float[Blocks.padded(capacity)],
          new float[Blocks.padded(capacity)],
          new float[Blocks.padded(capacity)]
        };
  }

  @Override
  void decodeInto(Blocks blocks, float[] values, int at) {
    int count = blocks.count();
    blocks.toOnePlusUniform();
    boxMuller(blocks.word0, blocks.word1, lanes[0], lanes[1], count);
    boxMuller(blocks.word2, blocks.word3, lanes[2], lanes[3], count);
    interleave(lanes[0], lanes[1], lanes[2], lanes[3], values, at, count);
  }

  /**
   * Takes the bits of 1 + u0 and of 1 + u1. Arrays that are free for the moment serve as scratch.
   */
  private void boxMuller(int[] first, int[] second, float[] sines, float[] cosines, int count) {
    bits.toFloats(second, cosines, count);

    bits.toFloats(first, radii, count);
    subtractOne(radii, count);
    bits.toBits(radii, first, count);
    splitExponents(first, second, count);
    bits.toFloats(first, radii, count);
    bits.toFloats(second, sines, count);
    minusTwoLog(radii, sines, count);

    sines(cosines, radii, sines, stddev, mean, count);
    cosines(cosines, radii, stddev, mean, count);
  }

  private static void subtractOne(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] -= 1;
    }
  }

  /**
   * Writes each uniform as 2^exponent times a mantissa between sqrt(1/2) and sqrt(2). Only 0 is
   * below epsilon, and a mask replaces it for less than {@link Math#max} costs.
   */
  private static void splitExponents(int[] mantissas, int[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      int uniform = mantissas[i];
      int shifted = (uniform | ((uniform - 1) >> 31 & EPSILON_BITS)) - SQRT_HALF_BITS;
      mantissas[i] = (shifted & Blocks.MANTISSA) + SQRT_HALF_BITS;
      biasedExponents[i] = (shifted >> 23) + INTEGER_BIAS_BITS;
    }
  }

  private static void minusTwoLog(float[] mantissas, float[] biasedExponents, int count) {
    for (int i = 0; i < count; i++) {
      mantissas[i] = minusTwoLog(mantissas[i], biasedExponents[i]);
    }
  }

  static float minusTwoLog(float mantissa, float biasedExponent) {
    float s = (mantissa - 1) / (mantissa + 1);
    float t = s * s;
    return s * (((L3 * t + L2) * t + L1) * t + L0)
        + (biasedExponent - INTEGER_BIAS) * MINUS_TWO_LN_2;
  }

  /** Also takes the roots of the squared radii, while the divider would otherwise stand idle. */
  private static void sines(
      float[] turns, float[] radii, float[] values, float stddev, float mean, int count) {
    for (int i = 0; i < count; i++) {
      float folded = 0.25f - Math.abs(Math.abs(turns[i] - 1.75f) - 0.5f);
      values[i] = (float) Math.sqrt(radii[i]) * sineOfTurns(folded) * stddev + mean;
    }
  }

  private static void cosines(float[] turns, float[] radii, float stddev, float mean, int count) {
    for (int i = 0; i < count; i++) {
      float folded = Math.abs(turns[i] - 1.5f) - 0.25f;
      turns[i] = (float) Math.sqrt(radii[i]) * sineOfTurns(folded) * stddev + mean;
    }
  }

  /** Returns sin(2 pi x) for x from -1/4 to 1/4. */
  static float sineOfTurns(float x) {
    float t = x * x;
    return x * ((((S4 * t + S3) * t + S2) * t + S1) * t + S0);
  }

  private static void interleave(
      float[] a, float[] b, float[] c, float[] d, float[] values, int at, int count) {
    for (int i = 0; i < count; i++) {
      values[at + 4 * i] = a[i];
      values[at + 4 * i + 1] = b[i];
      values[at + 4 * i + 2] = c[i];
      values[at + 4 * i + 3] = d[i];
    }
  }
}
