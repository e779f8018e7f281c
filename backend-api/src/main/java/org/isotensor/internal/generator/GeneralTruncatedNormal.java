package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.isotensor.DType;
import org.isotensor.random.Distribution.TruncatedNormal;

/**
 * Truncated normal values for any bounds, computed in float64. All go through the central formula
 * on vectors, and the few in the tails are then redone one by one.
 */
final class GeneralTruncatedNormal implements WordDecoder {
  private final TruncatedNormal normal;
  private final Truncation truncation;
  private final double lowest;
  private final double highest;
  private final double[] uniforms;
  private final double[] offCenter;
  private final double[] values;
  private final Buffer tile;

  GeneralTruncatedNormal(TruncatedNormal normal, DType dtype, int capacity) {
    this.normal = normal;
    truncation = new Truncation(normal);
    Support support = Support.of(normal, dtype);
    lowest = support.least();
    highest = support.most();
    int size = Decoders.elementsPerBlock(normal, dtype) * capacity;
    uniforms = new double[size];
    offCenter = new double[size];
    values = new double[size];
    tile = StreamDTypes.isSingle(dtype) ? FloatBuffer.allocate(size) : DoubleBuffer.wrap(values);
  }

  @Override
  public Buffer decode(Blocks blocks) {
    if (tile instanceof FloatBuffer floats) {
      int count = 4 * blocks.count();
      blocks.toOnePlusUniform();
      blocks.interleave(floats.array(), 0);
      widen(floats.array(), uniforms, count);
      invert(0x1p-24, count);
      narrow(values, floats.array(), count);
    } else {
      blocks.uniforms(uniforms);
      invert(0x1p-53, 2 * blocks.count());
    }
    return tile;
  }

  /**
   * Half a step moves each uniform off 0, whose quantile would be the bound however far it lies.
   */
  private void invert(double halfStep, int count) {
    spread(uniforms, offCenter, halfStep, truncation.mass, truncation.below, count);
    InverseNormal.central(offCenter, values, count);
    for (int i = 0; i < count; i++) {
      if (Math.abs(offCenter[i]) > InverseNormal.CENTRAL_REACH) {
        double v = uniforms[i] + halfStep;
        values[i] =
            offCenter[i] < 0
                ? -InverseNormal.tail(v * truncation.mass + truncation.below)
                : InverseNormal.tail((1 - v) * truncation.mass + truncation.above);
      }
    }
    scale(values, normal.stddev(), normal.mean(), lowest, highest, count);
  }

  private static void spread(
      double[] uniforms,
      double[] offCenter,
      double halfStep,
      double mass,
      double below,
      int count) {
    for (int i = 0; i < count; i++) {
      offCenter[i] = (uniforms[i] + halfStep) * mass + below - 0.5;
    }
  }

  private static void scale(
      double[] values, double stddev, double mean, double lowest, double highest, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.min(Math.max(values[i] * stddev + mean, lowest), highest);
    }
  }

  private static void widen(float[] onePlusUniforms, double[] uniforms, int count) {
    for (int i = 0; i < count; i++) {
      uniforms[i] = onePlusUniforms[i] - 1;
    }
  }

  private static void narrow(double[] values, float[] floats, int count) {
    for (int i = 0; i < count; i++) {
      floats[i] = (float) values[i];
    }
  }
}
