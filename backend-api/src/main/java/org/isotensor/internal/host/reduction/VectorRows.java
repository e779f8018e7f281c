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
      FloatVector rows0 =
          FloatVector.fromArray(FLOATS, x, at)
              .add(FloatVector.fromArray(FLOATS, x, at + 8 * SIDE))
              .add(
                  FloatVector.fromArray(FLOATS, x, at + 4 * SIDE)
                      .add(FloatVector.fromArray(FLOATS, x, at + 12 * SIDE)));
      FloatVector rows1 =
          FloatVector.fromArray(FLOATS, x, at + SIDE)
              .add(FloatVector.fromArray(FLOATS, x, at + 9 * SIDE))
              .add(
                  FloatVector.fromArray(FLOATS, x, at + 5 * SIDE)
                      .add(FloatVector.fromArray(FLOATS, x, at + 13 * SIDE)));
      FloatVector rows2 =
          FloatVector.fromArray(FLOATS, x, at + 2 * SIDE)
              .add(FloatVector.fromArray(FLOATS, x, at + 10 * SIDE))
              .add(
                  FloatVector.fromArray(FLOATS, x, at + 6 * SIDE)
                      .add(FloatVector.fromArray(FLOATS, x, at + 14 * SIDE)));
      FloatVector rows3 =
          FloatVector.fromArray(FLOATS, x, at + 3 * SIDE)
              .add(FloatVector.fromArray(FLOATS, x, at + 11 * SIDE))
              .add(
                  FloatVector.fromArray(FLOATS, x, at + 7 * SIDE)
                      .add(FloatVector.fromArray(FLOATS, x, at + 15 * SIDE)));
      rows0.add(rows2).add(rows1.add(rows3)).intoArray(sums, column);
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
