package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import org.isotensor.random.Distribution;

/** Uniform float64 values, one from each pair of words. */
final class Uniform64 implements WordDecoder {
  private final double min;
  private final double span;
  private final double highest;
  private final DoubleBuffer tile;

  Uniform64(Distribution.Uniform uniform, int capacity) {
    min = uniform.min();
    span = uniform.max() - min;
    highest = span > 0 ? Math.nextDown(uniform.max()) : Double.POSITIVE_INFINITY;
    tile = DoubleBuffer.allocate(2 * capacity);
  }

  @Override
  public Buffer decode(Blocks blocks) {
    blocks.uniforms(tile.array());
    scale(tile.array(), span, min, highest, 2 * blocks.count());
    return tile;
  }

  private static void scale(double[] values, double span, double min, double highest, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Math.min(values[i] * span + min, highest);
    }
  }
}
