package org.isotensor.internal.host.elementwise;

import static org.isotensor.DType.FLOAT32;

import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.jspecify.annotations.Nullable;

/**
 * The float32 activations and their gradients. A smooth one is an {@link Exponential} of a tile
 * between short loops that HotSpot vectorises. Only its last loop writes the result.
 */
final class FloatActivations {
  private static final float ROOT_HALF = (float) DoubleActivations.ROOT_HALF;
  private static final float LINEAR = (float) DoubleActivations.LINEAR;
  private static final float CUBIC = (float) DoubleActivations.CUBIC;

  /** The cost of a function that takes an exponential. */
  private static final int SMOOTH = 4;

  /** Computes a tile from the activation's input, with a spare array. */
  @FunctionalInterface
  private interface Forward {
    void run(float[] x, float[] spare, float[] out, int count);
  }

  /** Computes a tile from the result's gradient and the activation's input, with a spare array. */
  @FunctionalInterface
  private interface Backward {
    void run(float[] g, float[] x, float[] spare, float[] out, int count);
  }

  private FloatActivations() {}

  /** Returns null for a function that is no activation. */
  static @Nullable Routine routine(String name, double[] numbers) {
    float first = numbers.length > 0 ? (float) numbers[0] : 0;
    float second = numbers.length > 1 ? (float) numbers[1] : 0;
    return switch (name) {
      case "clip" -> cheap((x, out, from, to) -> Kinks.clip(x, first, second, out, from, to));
      case "leakyRelu" -> cheap((x, out, from, to) -> Kinks.leakyRelu(x, first, out, from, to));
      case "elu" -> smooth((x, spare, out, count) -> elu(x, first, spare, out, count));
      case "gelu" -> smooth(FloatActivations::gelu);
      case "geluTanh" -> smooth(FloatActivations::geluTanh);
      case "silu" -> smooth((x, spare, out, count) -> timesSigmoid(x, x, spare, out, count));
      case "reluGradient" -> cheapShare(Kinks::shareOfRelu);
      case "clipGradient" ->
          cheapShare(
              (g, x, out, from, to) -> Kinks.shareOfClip(g, x, first, second, out, from, to));
      case "leakyReluGradient" ->
          cheapShare((g, x, out, from, to) -> Kinks.shareOfLeakyRelu(g, x, first, out, from, to));
      case "sigmoidGradient" -> cheapShare(FloatActivations::shareOfSigmoid);
      case "tanhGradient" -> cheapShare(FloatActivations::shareOfTanh);
      case "eluGradient" ->
          smoothShare((g, x, spare, out, count) -> shareOfElu(g, x, first, spare, out, count));
      case "geluGradient" -> smoothShare(FloatActivations::shareOfGelu);
      case "geluTanhGradient" -> smoothShare(FloatActivations::shareOfGeluTanh);
      case "siluGradient" -> smoothShare(FloatActivations::shareOfSilu);
      case "softplusGradient" -> smoothShare(FloatActivations::timesSigmoid);
      default -> null;
    };
  }

  private static Routine cheap(Unary<float[]> loop) {
    return Routine.unary(Elementwise.CHEAP, FLOAT32, loop);
  }

  private static Routine cheapShare(Binary<float[], float[]> loop) {
    return Routine.binary(Elementwise.CHEAP, FLOAT32, loop);
  }

  private static Routine smooth(Forward function) {
    Unary<float[]> loop =
        (x, out, zero, count) -> {
          float[] spare = (float[]) Scratch.take(FLOAT32, count);
          function.run(x, spare, out, count);
          Scratch.give(FLOAT32, spare);
        };
    return Routine.unary(SMOOTH, FLOAT32, loop).onTiles();
  }

  private static Routine smoothShare(Backward function) {
    Binary<float[], float[]> loop =
        (g, x, out, zero, count) -> {
          float[] spare = (float[]) Scratch.take(FLOAT32, count);
          function.run(g, x, spare, out, count);
          Scratch.give(FLOAT32, spare);
        };
    return Routine.binary(SMOOTH, FLOAT32, loop).onTiles();
  }

  /** With t the tanh of x / 2, {@code exp(x) - 1} is 2t / (1 - t), in which nothing cancels. */
  private static void elu(float[] x, float alpha, float[] t, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      t[i] = Math.min(x[i], 0) * 0.5f;
    }
    Exponential.TANH.apply(t, 0, t, 0, count);
    for (int i = 0; i < count; i++) {
      out[i] = Math.max(x[i], 0) + (t[i] + t[i]) / (1 - t[i]) * alpha;
    }
  }

  private static void shareOfElu(
      float[] g, float[] x, float alpha, float[] power, float[] out, int count) {
    Exponential.EXP.apply(x, 0, power, 0, count);
    for (int i = 0; i < count; i++) {
      out[i] = g[i] * Kinks.oneIfPositive(x[i], power[i] * alpha);
    }
  }

  private static void gelu(float[] x, float[] erf, float[] out, int count) {
    ScalarOperandLoops.multiply(x, ROOT_HALF, erf, 0, count);
    Exponential.ERF.apply(erf, 0, erf, 0, count);
    gate(x, erf, out, count);
  }

  private static void shareOfGelu(float[] g, float[] x, float[] slope, float[] out, int count) {
    GeluSlope.apply(x, slope, count);
    multiply(g, slope, out, count);
  }

  private static void geluTanh(float[] x, float[] t, float[] out, int count) {
    tanhOfCubic(x, t, count);
    gate(x, t, out, count);
  }

  /** As {@link DoubleActivations#slopeOfGeluTanh}. */
  private static void shareOfGeluTanh(float[] g, float[] x, float[] t, float[] out, int count) {
    tanhOfCubic(x, t, count);
    for (int i = 0; i < count; i++) {
      float bell = (1 - t[i]) * (t[i] + 1) * x[i];
      t[i] = (Math.fma(bell * x[i] * x[i], 3 * CUBIC, bell * LINEAR) + (t[i] + 1)) * 0.5f;
    }
    multiply(g, t, out, count);
  }

  private static void timesSigmoid(float[] a, float[] x, float[] gate, float[] out, int count) {
    Exponential.SIGMOID.apply(x, 0, gate, 0, count);
    multiply(a, gate, out, count);
  }

  private static void shareOfSilu(float[] g, float[] x, float[] gate, float[] out, int count) {
    Exponential.SIGMOID.apply(x, 0, gate, 0, count);
    for (int i = 0; i < count; i++) {
      out[i] = g[i] * (gate[i] * Math.fma(1 - gate[i], x[i], 1));
    }
  }

  private static void shareOfSigmoid(float[] g, float[] y, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = g[i] * (y[i] * (1 - y[i]));
    }
  }

  private static void shareOfTanh(float[] g, float[] y, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = g[i] * ((1 - y[i]) * (y[i] + 1));
    }
  }

  private static void tanhOfCubic(float[] x, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Math.fma(x[i] * x[i], CUBIC, LINEAR) * x[i];
    }
    Exponential.TANH.apply(out, 0, out, 0, count);
  }

  /** Scales x by a curve from -1 to 1 that is moved to run from 0 to 1. */
  private static void gate(float[] x, float[] curve, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = x[i] * 0.5f * (curve[i] + 1);
    }
  }

  private static void multiply(float[] a, float[] b, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = a[i] * b[i];
    }
  }
}
