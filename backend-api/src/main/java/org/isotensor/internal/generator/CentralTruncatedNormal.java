package org.isotensor.internal.generator;

import org.isotensor.DType;
import org.isotensor.random.Distribution.TruncatedNormal;

/**
 * Truncated normal float32 values within two standard deviations, the usual case. There one
 * rational function, with no logarithm and no branch, is the inverse CDF to float32's precision.
 */
final class CentralTruncatedNormal extends Float32Decoder {
  private final float mean;
  private final float stddev;
  private final float width;
  private final float middle;
  private final float lowest;
  private final float highest;

  CentralTruncatedNormal(TruncatedNormal normal, int capacity) {
    super(capacity);
    Truncation truncation = new Truncation(normal);
    mean = (float) normal.mean();
    stddev = (float) normal.stddev();
    width = (float) (2 * truncation.mass);
    middle = (float) (truncation.below - truncation.above);
    Support support = Support.of(normal, DType.FLOAT32);
    lowest = (float) support.least();
    highest = (float) support.most();
  }

  static boolean covers(TruncatedNormal normal) {
    return normal.lower() >= -2 && normal.upper() <= 2;
  }

  @Override
  void decodeInto(Blocks blocks, float[] values, int at) {
    int end = at + 4 * blocks.count();
    blocks.toOnePlusUniform();
    blocks.interleave(values, at);
    spread(values, width, middle, at, end);
    invert(values, at, end);
    scale(values, stddev, mean, lowest, highest, at, end);
  }

  /** Turns 1 + u into 2 p - 1, where p is the probability below the value to be. */
  private static void spread(float[] values, float width, float middle, int start, int end) {
    for (int i = start; i < end; i++) {
      values[i] = (values[i] - 1.5f + 0x1p-24f) * width + middle;
    }
  }

  private static void invert(float[] values, int start, int end) {
    for (int i = start; i < end; i++) {
      float x = values[i];
      float t = 1 - x * x;
      float numerator =
          (((68.083595f * t + 742.5603f) * t + 757.2838f) * t + 131.70389f) * t + 3.110901f;
      float denominator =
          (((158.63493f * t + 688.9435f) * t + 452.54678f) * t + 57.466667f) * t + 1;
      values[i] = x * numerator / denominator;
    }
  }

  private static void scale(
      float[] values, float stddev, float mean, float lowest, float highest, int start, int end) {
    for (int i = start; i < end; i++) {
      values[i] = Math.min(Math.max(values[i] * stddev + mean, lowest), highest);
    }
  }
}
