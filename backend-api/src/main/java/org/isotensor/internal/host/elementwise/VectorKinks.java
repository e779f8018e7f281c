package org.isotensor.internal.host.elementwise;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Choices of {@link Kinks} on the Vector API. Each returns the index at which it stopped. */
final class VectorKinks {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private VectorKinks() {}

  static int shareOfRelu(float[] g, float[] y, float[] out, int from, int to) {
    FloatVector zero = FloatVector.zero(FLOATS);
    int end = from + FLOATS.loopBound(to - from);
    for (int i = from; i < end; i += FLOATS.length()) {
      FloatVector result = FloatVector.fromArray(FLOATS, y, i);
      FloatVector.fromArray(FLOATS, g, i).blend(zero, result.eq(zero)).intoArray(out, i);
    }
    return end;
  }

  static int shareOfClip(
      float[] g, float[] x, float min, float max, float[] out, int from, int to) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector low = FloatVector.broadcast(FLOATS, min);
    FloatVector high = FloatVector.broadcast(FLOATS, max);
    int end = from + FLOATS.loopBound(to - from);
    for (int i = from; i < end; i += FLOATS.length()) {
      FloatVector v = FloatVector.fromArray(FLOATS, x, i);
      FloatVector all = FloatVector.fromArray(FLOATS, g, i);
      FloatVector half = all.mul(0.5f);
      all.blend(half, v.eq(low))
          .blend(half, v.eq(high))
          .blend(zero, v.lt(low))
          .blend(zero, high.lt(v))
          .intoArray(out, i);
    }
    return end;
  }
}
