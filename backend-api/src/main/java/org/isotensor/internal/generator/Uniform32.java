package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.FloatBuffer;
import org.isotensor.random.Distribution;

/** Uniform float32 values, one from each word. */
final class Uniform32 implements WordDecoder {
  private static final float LARGEST_UNIFORM = 1 - 0x1p-23f;

  private final float min;
  private final float max;
  private final FloatBuffer tile;

  Uniform32(Distribution.Uniform uniform, int capacity) {
    min = (float) uniform.min();
    max = (float) uniform.max();
    tile = FloatBuffer.allocate(4 * capacity);
  }

  @Override
  public Buffer decode(Blocks blocks) {
    float[] values = tile.array();
    int count = 4 * blocks.count();
    blocks.toOnePlusUniform();
    blocks.interleave(values);
    scale(values, max - min, min, count);
    if (min < max && LARGEST_UNIFORM * (max - min) + min >= max) {
      limit(values, Math.nextDown(max), count);
    }
    return tile;
  }

  private static void scale(float[] values, float span, float min, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = (values[i] - 1) * span + min;
    }
  }

  private static void limit(float[] values, float highest, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.min(values[i], highest);
    }
  }
}
