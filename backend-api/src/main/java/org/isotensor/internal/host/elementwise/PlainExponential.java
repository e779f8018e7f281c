package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.Exponential.A1;
import static org.isotensor.internal.host.elementwise.Exponential.A11;
import static org.isotensor.internal.host.elementwise.Exponential.A13;
import static org.isotensor.internal.host.elementwise.Exponential.A3;
import static org.isotensor.internal.host.elementwise.Exponential.A5;
import static org.isotensor.internal.host.elementwise.Exponential.A7;
import static org.isotensor.internal.host.elementwise.Exponential.A9;
import static org.isotensor.internal.host.elementwise.Exponential.E2;
import static org.isotensor.internal.host.elementwise.Exponential.E3;
import static org.isotensor.internal.host.elementwise.Exponential.E4;
import static org.isotensor.internal.host.elementwise.Exponential.E5;
import static org.isotensor.internal.host.elementwise.Exponential.E6;
import static org.isotensor.internal.host.elementwise.Exponential.E7;
import static org.isotensor.internal.host.elementwise.Exponential.FLUSHER;
import static org.isotensor.internal.host.elementwise.Exponential.INVERSE_LN4;
import static org.isotensor.internal.host.elementwise.Exponential.LN4_HIGH;
import static org.isotensor.internal.host.elementwise.Exponential.LN4_LOW;
import static org.isotensor.internal.host.elementwise.Exponential.ROUNDER;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Prefetch;
import org.isotensor.internal.host.elements.Scratch;

/**
 * {@link Exponential} with no flag: a chain of loops over a tile, without branches, calls or casts,
 * and each short enough for JDK 17 to vectorise.
 */
final class PlainExponential {
  private static final int TILE = Elements.TILE;

  // The cubic Taylor polynomial of 1.25^(1/128) * 2^(k/128), with its fourth term folded in.
  private static final double STEP = StrictMath.log(2) / 128;
  private static final float P0 = (float) StrictMath.pow(1.25, 1.0 / 128);
  private static final float P1 = (float) (P0 * STEP);
  private static final float P2 = (float) (P1 * STEP / 2 * 1.014);
  private static final float P3 = (float) (P1 * STEP * STEP / 6);

  private PlainExponential() {}

  static void apply(
      Exponential function, float[] x, int start, float shift, float[] out, int at, int count) {
    float[] values = (float[]) Scratch.take(DType.FLOAT32, Math.min(TILE, count));
    float[] scales = (float[]) Scratch.take(DType.FLOAT32, Math.min(TILE, count));
    for (int done = 0, part; done < count; done += part) {
      part = Math.min(TILE, count - done);
      if (done % Prefetch.TILE == 0 && count - done >= Prefetch.TILE) {
        scales[0] = Prefetch.tile(x, start + done, out, at + done);
      }
      System.arraycopy(x, start + done, values, 0, part);
      clampAndScale(values, part, shift, function.limit, function.factor);
      if (function == Exponential.ERF) {
        erfAsHalfTanh(values, part);
      }
      split(values, scales, part);
      powersOfTwo(scales, part);
      switch (function) {
        case EXP -> joinExp(values, scales, part);
        case SIGMOID -> joinSigmoid(values, scales, part);
        case TANH, ERF -> joinHalfTanh(values, scales, part);
      }
      System.arraycopy(values, 0, out, at + done, part);
    }
    Scratch.give(DType.FLOAT32, scales);
    Scratch.give(DType.FLOAT32, values);
  }

  private static void clampAndScale(float[] x, int count, float shift, float limit, float factor) {
    for (int i = 0; i < count; i++) {
      x[i] = Math.min(Math.max(x[i] - shift, -limit), limit) * factor;
    }
  }

  private static void erfAsHalfTanh(float[] x, int count) {
    for (int i = 0; i < count; i++) {
      float square = x[i] * x[i];
      float p = Math.fma(Math.fma(Math.fma(square, A13, A11), square, A9), square, A7);
      x[i] *= Math.fma(Math.fma(Math.fma(p, square, A5), square, A3), square, A1);
    }
  }

  /** Turns each value into {@code exp(r) - 1}, and notes its {@code k}. */
  private static void split(float[] x, float[] wholes, int count) {
    for (int i = 0; i < count; i++) {
      float k = Math.fma(x[i], INVERSE_LN4, ROUNDER) - ROUNDER;
      float r = Math.fma(k, -LN4_LOW, Math.fma(k, -LN4_HIGH, x[i]));
      float p = Math.fma(Math.fma(Math.fma(r, E7, E6), r, E5), r, E4);
      x[i] = Math.fma(Math.fma(Math.fma(p, r, E3), r, E2), r, 1) * r;
      wholes[i] = k;
    }
  }

  /**
   * Gives exactly {@code 2^k}, for k from -80 to 80. JDK 17 does not vectorise a shift into the
   * exponent, so this squares its way to about {@code 1.25 * 2^k}, and rounds that to one bit.
   */
  private static void powersOfTwo(float[] x, int count) {
    for (int i = 0; i < count; i++) {
      float k = x[i];
      float y = Math.fma(Math.fma(Math.fma(k, P3, P2), k, P1), k, P0);
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      y *= y;
      x[i] = Math.fma(y, -0x1p23f, Math.fma(y, 0x1p23f, y));
    }
  }

  private static void joinExp(float[] x, float[] scales, int count) {
    for (int i = 0; i < count; i++) {
      float scale = scales[i] - FLUSHER + FLUSHER;
      x[i] = Math.fma(x[i], scale, scale) * scale;
    }
  }

  private static void joinSigmoid(float[] x, float[] scales, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = 1 / Math.fma(Math.fma(x[i], scales[i], scales[i]), scales[i], 1);
    }
  }

  /** Gives {@code tanh(x / 2)} from {@code exp(x) - 1}, which is accurate near 0 and keeps -0. */
  private static void joinHalfTanh(float[] x, float[] scales, int count) {
    for (int i = 0; i < count; i++) {
      float scale = scales[i] * scales[i];
      float expm1 = x[i] * scale - (1 - scale);
      x[i] = expm1 / (expm1 + 2);
    }
  }
}
