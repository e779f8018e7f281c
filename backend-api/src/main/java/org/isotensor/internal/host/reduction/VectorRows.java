package org.isotensor.internal.host.reduction;

import static org.isotensor.internal.host.reduction.RowSum.SIDE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The inner loops of {@link RowSum} and {@link RowExtreme} on the Vector API. */
final class VectorRows {
  private static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > SIDE
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;

  static final int LANES = FLOATS.length();

  private VectorRows() {}

  /** Folds a block four times, into the start of {@code sums}, which may be that block. */
  static void sumColumns(float[] x, int start, float[] sums) {
    for (int column = 0; column < SIDE; column += LANES) {
      int at = start + column;
      // The loads ascend, for the sake of the prefetcher.
      FloatVector r0 = FloatVector.fromArray(FLOATS, x, at);
      FloatVector r1 = FloatVector.fromArray(FLOATS, x, at + SIDE);
      FloatVector r2 = FloatVector.fromArray(FLOATS, x, at + 2 * SIDE);
      FloatVector r3 = FloatVector.fromArray(FLOATS, x, at + 3 * SIDE);
      FloatVector r4 = FloatVector.fromArray(FLOATS, x, at + 4 * SIDE);
      FloatVector r5 = FloatVector.fromArray(FLOATS, x, at + 5 * SIDE);
      FloatVector r6 = FloatVector.fromArray(FLOATS, x, at + 6 * SIDE);
      FloatVector r7 = FloatVector.fromArray(FLOATS, x, at + 7 * SIDE);
      r0 = r0.add(FloatVector.fromArray(FLOATS, x, at + 8 * SIDE));
      r1 = r1.add(FloatVector.fromArray(FLOATS, x, at + 9 * SIDE));
      r2 = r2.add(FloatVector.fromArray(FLOATS, x, at + 10 * SIDE));
      r3 = r3.add(FloatVector.fromArray(FLOATS, x, at + 11 * SIDE));
      r4 = r4.add(FloatVector.fromArray(FLOATS, x, at + 12 * SIDE));
      r5 = r5.add(FloatVector.fromArray(FLOATS, x, at + 13 * SIDE));
      r6 = r6.add(FloatVector.fromArray(FLOATS, x, at + 14 * SIDE));
      r7 = r7.add(FloatVector.fromArray(FLOATS, x, at + 15 * SIDE));
      FloatVector even = r0.add(r4).add(r2.add(r6));
      FloatVector odd = r1.add(r5).add(r3.add(r7));
      even.add(odd).intoArray(sums, column);
    }
  }

  /** Needs a whole vector of elements. The last vectors overlap, which changes no extreme. */
  static float signedMax(float[] x, int start, int count, float sign) {
    int last = start + count - LANES;
    FloatVector even = FloatVector.fromArray(FLOATS, x, start).mul(sign);
    FloatVector odd = FloatVector.fromArray(FLOATS, x, last).mul(sign);
    for (int i = start + LANES; i < last; i += 2 * LANES) {
      even = even.max(FloatVector.fromArray(FLOATS, x, i).mul(sign));
      odd = odd.max(FloatVector.fromArray(FLOATS, x, Math.min(i + LANES, last)).mul(sign));
    }
    return even.max(odd).reduceLanes(VectorOperators.MAX);
  }
}
