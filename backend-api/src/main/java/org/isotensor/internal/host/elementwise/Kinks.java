package org.isotensor.internal.host.elementwise;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import org.isotensor.internal.parallel.Simd;

/**
 * The float32 activations that are linear in pieces, and their gradients. The piece of an element
 * is as good as random, and JDK 17 vectorises no choice, so the plain loops choose by bits.
 */
final class Kinks {
  private static final int MAGNITUDE = Integer.MAX_VALUE;
  private static final int FIRST_NAN = 0x7f800001;
  private static final int ONE = 0x3f800000;

  private Kinks() {}

  static void clip(float[] x, float min, float max, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Math.min(Math.max(x[i], min), max);
    }
  }

  static void leakyRelu(float[] x, float slope, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Math.max(x[i], 0) + Math.min(x[i], 0) * slope;
    }
  }

  /** Takes the results of relu, of which none is negative. */
  static void shareOfRelu(float[] g, float[] y, float[] out, int from, int to) {
    int start = Simd.IS_USABLE ? VectorKinks.shareOfRelu(g, y, out, from, to) : from;
    for (int i = start; i < to; i++) {
      int isNotZero = -(floatToRawIntBits(y[i]) & MAGNITUDE) >> 31;
      out[i] = intBitsToFloat(floatToRawIntBits(g[i]) & isNotZero);
    }
  }

  static void shareOfClip(
      float[] g, float[] x, float min, float max, float[] out, int from, int to) {
    int start = Simd.IS_USABLE ? VectorKinks.shareOfClip(g, x, min, max, out, from, to) : from;
    for (int i = start; i < to; i++) {
      // Positive inside and negative outside. The rare rest is 0 or NaN.
      float side = (x[i] - min) * (max - x[i]);
      out[i] =
          Math.abs(side) > 0
              ? intBitsToFloat(floatToRawIntBits(g[i]) & ~(floatToRawIntBits(side) >> 31))
              : (float) DoubleActivations.shareOfClip(g[i], x[i], min, max);
    }
  }

  static void shareOfLeakyRelu(float[] g, float[] x, float slope, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = g[i] * oneIfPositive(x[i], slope);
    }
  }

  static float oneIfPositive(float x, float otherwise) {
    int bits = floatToRawIntBits(x);
    int isPositive = (-bits & (bits - FIRST_NAN)) >> 31;
    int other = floatToRawIntBits(otherwise);
    return intBitsToFloat(other ^ ((other ^ ONE) & isPositive));
  }
}
