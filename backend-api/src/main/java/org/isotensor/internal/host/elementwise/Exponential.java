package org.isotensor.internal.host.elementwise;

import org.isotensor.internal.parallel.Simd;

/**
 * The float32 functions that dominate softmax and the activations, on ranges of arrays.
 *
 * <p>All clamp and scale their argument, write it as {@code k ln 4 + r} with a whole {@code k}, and
 * approximate {@code exp(r) - 1}. Base 4 keeps {@code 2^k} a normal float, even where the result
 * overflows or underflows. {@link PlainExponential} and {@link VectorExponential} round alike.
 */
public enum Exponential {
  EXP(110, 1),
  SIGMOID(110, -1),
  TANH(10, 2),
  ERF(4, 1);

  /** Adding this rounds to a whole number, and leaves it as a biased exponent in the low bits. */
  static final float ROUNDER = 0x1.8p23f + Float.MAX_EXPONENT;

  /**
   * Subtracting this and adding it again keeps a power of two, unless its square is far too small
   * for a float. That gives 0 for masked entries without an underflow, which takes 150 cycles.
   */
  static final float FLUSHER = 0x1p-52f;

  static final float LN4_HIGH = 0x1.62e4p0f;
  static final float LN4_LOW = (float) (StrictMath.log(4) - LN4_HIGH);
  static final float INVERSE_LN4 = (float) (1 / StrictMath.log(4));

  // The coefficients of r^2 to r^7 in a minimax fit of exp(r) - 1, for magnitudes up to ln 2.
  static final float E2 = 0.50000024f;
  static final float E3 = 0.16666648f;
  static final float E4 = 0.041661903f;
  static final float E5 = 0.008334257f;
  static final float E6 = 0.0014094372f;
  static final float E7 = 0.00019855105f;

  // Those of x to x^13 in a fit of 2 atanh(erf(x)), weighted to make the largest error of erf
  // least.
  static final float A1 = 2.2567585f;
  static final float A3 = 0.20553811f;
  static final float A5 = -0.0003836618f;
  static final float A7 = -0.0012395692f;
  static final float A9 = 0.0001752746f;
  static final float A11 = -1.1336942e-5f;
  static final float A13 = 2.8370397e-7f;

  /** Past this magnitude, the rounded result no longer changes. */
  final float limit;

  final float factor;

  Exponential(float limit, float factor) {
    this.limit = limit;
    this.factor = factor;
  }

  /** Maps {@code count} elements. The two ranges are the same, or do not overlap. */
  public void apply(float[] x, int start, float[] out, int at, int count) {
    apply(x, start, 0, out, at, count);
  }

  /** Subtracts {@code shift} from each element first, at almost no cost. */
  public void apply(float[] x, int start, float shift, float[] out, int at, int count) {
    if (Simd.IS_USABLE) {
      VectorExponential.apply(this, x, start, shift, out, at, count);
    } else {
      PlainExponential.apply(this, x, start, shift, out, at, count);
    }
  }
}
