package org.isotensor.internal.host.elementwise;

/** The activations and their slopes in double precision, and the constants of their formulas. */
public final class DoubleActivations {
  public static final double ROOT_HALF = Math.sqrt(0.5);

  /** The density of the standard normal distribution at 0. */
  public static final double PEAK_DENSITY = Math.sqrt(0.5 / Math.PI);

  /** The coefficient of x in the polynomial whose tanh {@code geluTanh} takes. */
  public static final double LINEAR = Math.sqrt(2 / Math.PI);

  /** That of x^3. */
  public static final double CUBIC = 0.044715 * LINEAR;

  private DoubleActivations() {}

  static double gelu(double x) {
    return x * 0.5 * (ScalarMath.erf(x * ROOT_HALF) + 1);
  }

  static double slopeOfGelu(double x) {
    double density = DoubleExp.exp(x * x * -0.5) * PEAK_DENSITY;
    return Math.fma(x, density, (ScalarMath.erf(x * ROOT_HALF) + 1) * 0.5);
  }

  static double geluTanh(double x) {
    return x * 0.5 * (tanhOfCubic(x) + 1);
  }

  /** Multiplies by x one factor at a time, so that 0 meets no power that has overflowed. */
  static double slopeOfGeluTanh(double x) {
    double t = tanhOfCubic(x);
    double bell = (1 - t) * (t + 1) * x;
    return (Math.fma(bell * x * x, 3 * CUBIC, bell * LINEAR) + (t + 1)) * 0.5;
  }

  static double slopeOfSilu(double x) {
    double gate = ScalarMath.sigmoid(x);
    return gate * Math.fma(1 - gate, x, 1);
  }

  /** A bound gives half, and NaN all. */
  static double shareOfClip(double g, double x, double min, double max) {
    if (x < min || x > max) {
      return 0;
    }
    return x == min || x == max ? g * 0.5 : g;
  }

  private static double tanhOfCubic(double x) {
    return DoubleExp.tanh(Math.fma(x * x, CUBIC, LINEAR) * x);
  }
}
