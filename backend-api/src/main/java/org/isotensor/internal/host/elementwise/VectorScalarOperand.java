package org.isotensor.internal.host.elementwise;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops of {@link ScalarOperandLoops} that run on single rows, where HotSpot's own spend most
 * of their time before and after the vectors. Each returns the index at which it stopped.
 */
final class VectorScalarOperand {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private VectorScalarOperand() {}

  static int add(float[] x, float b, float[] out, int from, int to) {
    int end = from + FLOATS.loopBound(to - from);
    for (int i = from; i < end; i += FLOATS.length()) {
      FloatVector.fromArray(FLOATS, x, i).add(b).intoArray(out, i);
    }
    return end;
  }

  static int divide(float[] x, float b, float[] out, int from, int to) {
    int end = from + FLOATS.loopBound(to - from);
    for (int i = from; i < end; i += FLOATS.length()) {
      FloatVector.fromArray(FLOATS, x, i).div(b).intoArray(out, i);
    }
    return end;
  }
}
