package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.FloatBuffer;
import org.isotensor.random.Distribution.TruncatedNormal;

/**
 * Truncated normal float32 values within two standard deviations, the usual case. There one
 * rational function, with no logarithm and no branch, is the inverse CDF to float32's precision.
 */
final class CentralTruncatedNormal implements WordDecoder {
  private final float mean;
  private final float stddev;
  private final float width;
  private final float middle;
  private final float lowest;
  private final float highest;
  private final FloatBuffer tile;

  CentralTruncatedNormal(TruncatedNormal normal, int capacity) {
    Truncation truncation = new Truncation(normal);
    mean = (float) normal.mean();
    stddev = (float) normal.stddev();
    width = (float) (2 * truncation.mass);
    middle = (float) (truncation.below - truncation.above);
    lowest = Truncation.lowest32(normal);
    highest = Truncation.highest32(normal);
    tile = FloatBuffer.allocate(4 * capacity);
  }

  static boolean covers(TruncatedNormal normal) {
    return normal.lower() >= -2 && normal.upper() <= 2;
  }

  @Override
  public Buffer decode(Blocks blocks) {
    float[] values = tile.array();
    int count = 4 * blocks.count();
    blocks.toOnePlusUniform();
    blocks.interleave(values);
    spread(values, width, middle, count);
    invert(values, count);
    scale(values, stddev, mean, lowest, highest, count);
    return tile;
  }

  /** Turns 1 + u into 2 p - 1, where p is the probability below the value to be. */
  private static void spread(float[] values, float width, float middle, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = (values[i] - 1.5f + 0x1p-24f) * width + middle;
    }
  }

  private static void invert(float[] values, int count) {
    for (int i = 0; i < count; i++) {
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
      float[] values, float stddev, float mean, float lowest, float highest, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.min(Math.max(values[i] * stddev + mean, lowest), highest);
    }
  }
}
