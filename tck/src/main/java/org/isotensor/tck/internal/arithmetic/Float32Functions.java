package org.isotensor.tck.internal.arithmetic;

import static java.lang.Math.fma;

import org.isotensor.DType;

/** The four functions that have formulas for float32. The names are the documentation's. */
final class Float32Functions {
  private static final double[] M = {
    0x1.a06448p-13, 0x1.7179bap-10, 0x1.1118dp-7, 0x1.554b58p-5, 0x1.55553cp-3, 0x1.000008p-1, 1
  };

  private static final double[] A = {
    0x1.309ff4p-22,
    -0x1.7c6798p-17,
    0x1.6f93d6p-13,
    -0x1.44f214p-10,
    -0x1.924c6ep-12,
    0x1.a4f12ap-3,
    0x1.20dd76p1
  };

  private record Split(float m, float s) {
    static Split of(float v) {
      // The product of two floats is exact in a double.
      int k = (int) Math.rint(v * 0x1.715476p-1);
      float r = fma(k, -0x1.7f7d1cp-19f, fma(k, -0x1.62e4p0f, v));
      return new Split(horner(r, M) * r, Math.scalb(1f, k));
    }

    float tanh() {
      float e = m * (s * s) - (1 - s * s);
      return e / (e + 2);
    }
  }

  private Float32Functions() {}

  static float exp(float x) {
    Split v = Split.of(clamp(x, 110));
    return fma(v.m, v.s, v.s) * v.s;
  }

  static float sigmoid(float x) {
    Split v = Split.of(-clamp(x, 110));
    return 1 / fma(fma(v.m, v.s, v.s), v.s, 1);
  }

  static float tanh(float x) {
    return Split.of(clamp(x, 10) * 2).tanh();
  }

  static float erf(float x) {
    float c = clamp(x, 4);
    return Split.of(c * horner(c * c, A)).tanh();
  }

  private static float clamp(float x, float bound) {
    return Math.min(Math.max(x, -bound), bound);
  }

  private static float horner(float x, double[] coefficients) {
    return (float) Functions.horner(DType.FLOAT32, x, coefficients);
  }
}
