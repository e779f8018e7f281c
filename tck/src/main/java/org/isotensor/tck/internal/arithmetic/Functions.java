package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.FLOAT32;

import org.isotensor.DType;

/**
 * The functions of docs/arithmetic/functions.md, of arrays and of single numbers. A number is held
 * in a {@code double} and must be a value of its dtype. A function that the page leaves to {@link
 * StrictMath} is {@code x.map(StrictMath::tan)}, or that method and {@link #round}.
 */
final class Functions {
  private Functions() {}

  static double round(DType dtype, double x) {
    return dtype == FLOAT32 ? (float) x : x;
  }

  /** Rounds {@code a * b + c} once, which for float32 is not the same as rounding twice. */
  static double fma(DType dtype, double a, double b, double c) {
    return dtype == FLOAT32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
  }

  /** Evaluates a polynomial, whose coefficients are rounded to the dtype, the highest first. */
  static double horner(DType dtype, double x, double... coefficients) {
    double p = round(dtype, coefficients[0]);
    for (int i = 1; i < coefficients.length; i++) {
      p = fma(dtype, p, x, coefficients[i]);
    }
    return p;
  }

  static Plain exp(Plain x) {
    return x.map(value -> exp(x.dtype(), value));
  }

  static double exp(DType dtype, double x) {
    return dtype == FLOAT32 ? Float32Functions.exp((float) x) : Float64Exponential.exp(x, 0);
  }

  static Plain tanh(Plain x) {
    return x.map(value -> tanh(x.dtype(), value));
  }

  static double tanh(DType dtype, double x) {
    return dtype == FLOAT32 ? Float32Functions.tanh((float) x) : Float64Exponential.tanh(x);
  }

  static Plain sigmoid(Plain x) {
    return x.map(value -> sigmoid(x.dtype(), value));
  }

  static double sigmoid(DType dtype, double x) {
    return dtype == FLOAT32 ? Float32Functions.sigmoid((float) x) : Float64Functions.sigmoid(x);
  }

  static Plain erf(Plain x) {
    return x.map(value -> erf(x.dtype(), value));
  }

  static double erf(DType dtype, double x) {
    return dtype == FLOAT32 ? Float32Functions.erf((float) x) : Float64Functions.erf(x);
  }

  static Plain log(Plain x) {
    return x.map(value -> log(x.dtype(), value));
  }

  static double log(DType dtype, double x) {
    return round(dtype, Float64Logarithm.log(x));
  }

  static Plain pow(Plain x, Plain y) {
    return x.zip(y, (base, exponent) -> pow(x.dtype(), base, exponent));
  }

  static double pow(DType dtype, double x, double y) {
    return round(dtype, Float64Logarithm.pow(x, y));
  }

  static Plain sin(Plain x) {
    return x.map(value -> sin(x.dtype(), value));
  }

  static double sin(DType dtype, double x) {
    return round(dtype, Float64Functions.sin(x));
  }

  static Plain cos(Plain x) {
    return x.map(value -> cos(x.dtype(), value));
  }

  static double cos(DType dtype, double x) {
    return round(dtype, Float64Functions.cos(x));
  }

  static Plain softplus(Plain x) {
    return x.map(value -> softplus(x.dtype(), value));
  }

  static double softplus(DType dtype, double x) {
    return round(dtype, Float64Functions.softplus(x));
  }

  static Plain expm1(Plain x) {
    return x.map(value -> expm1(x.dtype(), value));
  }

  static double expm1(DType dtype, double x) {
    return round(dtype, StrictMath.expm1(x));
  }

  static Plain log1p(Plain x) {
    return x.map(value -> log1p(x.dtype(), value));
  }

  static double log1p(DType dtype, double x) {
    return round(dtype, StrictMath.log1p(x));
  }

  static Plain sqrt(Plain x) {
    return x.map(value -> sqrt(x.dtype(), value));
  }

  static double sqrt(DType dtype, double x) {
    return round(dtype, Math.sqrt(x));
  }

  static Plain rsqrt(Plain x) {
    return x.map(value -> rsqrt(x.dtype(), value));
  }

  static double rsqrt(DType dtype, double x) {
    return round(dtype, 1 / Math.sqrt(x));
  }

  static Plain log2(Plain x) {
    return x.map(Float64Logarithm::log2);
  }

  static Plain sign(Plain x) {
    return x.map(value -> Math.signum(value) + 0);
  }
}
