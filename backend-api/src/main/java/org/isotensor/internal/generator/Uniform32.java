package org.isotensor.internal.generator;

import org.isotensor.random.Distribution;

/** Uniform float32 values, one from each word. */
final class Uniform32 extends Float32Decoder {
  private static final float LARGEST_UNIFORM = 1 - 0x1p-23f;

  private final float min;
  private final float max;

  Uniform32(Distribution.Uniform uniform, int capacity) {
    super(capacity);
    min = (float) uniform.min();
    max = (float) uniform.max();
  }

  @Override
  void decodeInto(Blocks blocks, float[] values, int at) {
    int end = at + 4 * blocks.count();
    blocks.toOnePlusUniform();
    blocks.interleave(values, at);
    scale(values, max - min, min, at, end);
    if (min < max && LARGEST_UNIFORM * (max - min) + min >= max) {
      limit(values, Math.nextDown(max), at, end);
    }
  }

  private static void scale(float[] values, float span, float min, int start, int end) {
    for (int i = start; i < end; i++) {
      values[i] = (values[i] - 1) * span + min;
    }
  }

  private static void limit(float[] values, float highest, int start, int end) {
    for (int i = start; i < end; i++) {
      values[i] = Math.min(values[i], highest);
    }
  }
}
