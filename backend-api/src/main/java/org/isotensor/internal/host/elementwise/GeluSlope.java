package org.isotensor.internal.host.elementwise;

import static org.isotensor.DType.FLOAT32;

import org.isotensor.internal.host.elements.Scratch;

/**
 * The float32 slope of gelu from one exponential, where {@code erf} and the density would take two.
 * The normal distribution's tail is its density times a polynomial, to within 7.5e-8: formula
 * 26.2.17 of Abramowitz and Stegun.
 */
final class GeluSlope {
  private static final float PEAK_DENSITY = (float) DoubleActivations.PEAK_DENSITY;
  private static final float P = 0.2316419f;
  private static final float B1 = 0.31938154f;
  private static final float B2 = -0.35656378f;
  private static final float B3 = 1.7814779f;
  private static final float B4 = -1.8212559f;
  private static final float B5 = 1.3302745f;

  private GeluSlope() {}

  /** Writes to an array other than x. */
  static void apply(float[] x, float[] slope, int count) {
    float[] bell = (float[]) Scratch.take(FLOAT32, count);
    exponents(x, bell, count);
    Exponential.EXP.apply(bell, 0, bell, 0, count);
    factors(x, slope, count);
    join(x, bell, slope, count);
    Scratch.give(FLOAT32, bell);
  }

  private static void exponents(float[] x, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = x[i] * x[i] * -0.5f;
    }
  }

  /** Gives the factors by which the density makes the slope at |x| exceed 1. */
  private static void factors(float[] x, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      float size = Math.abs(x[i]);
      float t = 1 / Math.fma(size, P, 1);
      float p = Math.fma(Math.fma(Math.fma(Math.fma(t, B5, B4), t, B3), t, B2), t, B1);
      out[i] = size - p * t;
    }
  }

  /** The slopes at x and -x add up to 1. JDK 17 vectorises this quotient, but not a sign. */
  private static void join(float[] x, float[] bell, float[] slope, int count) {
    for (int i = 0; i < count; i++) {
      float sign = x[i] / (Math.abs(x[i]) + Float.MIN_NORMAL);
      slope[i] = Math.fma(Math.fma(bell[i] * PEAK_DENSITY, slope[i], 0.5f), sign, 0.5f);
    }
  }
}
