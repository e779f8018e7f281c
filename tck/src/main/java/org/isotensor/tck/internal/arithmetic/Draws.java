package org.isotensor.tck.internal.arithmetic;

import java.util.Random;
import org.isotensor.DType;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Rounding;

/**
 * The operands of a recipe. Known answers depend on them, so they never change, and come from the
 * one generator whose algorithm Java specifies.
 */
final class Draws {
  /** How many of {@link #awkward}'s first values are stated. */
  static final int SPECIAL = 16;

  private final DType dtype;
  private final Random random;

  Draws(DType dtype, String label) {
    this.dtype = dtype;
    this.random = new Random(label.hashCode());
  }

  DType dtype() {
    return dtype;
  }

  /** Returns ordinary floats, from −3 to 3. */
  Plain floats(int... dims) {
    return between(-3, 3, dims);
  }

  Plain between(double low, double high, int... dims) {
    return Plain.of(dtype, dims, i -> low + (high - low) * random.nextDouble());
  }

  /** Returns floats of either sign that are subnormal or barely normal, and some zeros. */
  Plain tiny(int... dims) {
    double normal = Rounding.smallestNormal(dtype);
    return Plain.of(dtype, dims, i -> (random.nextDouble() - 0.5) * (i % 7 == 3 ? 0 : 3 * normal));
  }

  /** Returns a vector of the special values, and then of floats of every size and either sign. */
  Plain awkward(int size) {

    double[] special = {
      0,
      1,
      0.5,
      least(),
      Rounding.smallestNormal(dtype),
      Rounding.largest(dtype),
      Double.POSITIVE_INFINITY,
      Double.NaN
    };
    return Plain.of(
        dtype,
        Dims.of(size),
        i -> {
          if (i < SPECIAL) {
            return i % 2 == 0 ? special[i / 2] : -special[i / 2];
          }
          return ofBits(dtype == DType.FLOAT64 ? random.nextLong() : random.nextInt());
        });
  }

  /** Returns floats of either sign whose binary exponents are spread evenly over a range. */
  Plain spread(int lowest, int highest, int... dims) {
    return Plain.of(
        dtype,
        dims,
        i ->
            Math.scalb(1 + random.nextDouble(), lowest + random.nextInt(highest - lowest + 1))
                * (random.nextBoolean() ? 1 : -1));
  }

  /** Picks each element from some values, so that many are tied. */
  Plain among(double[] values, int... dims) {
    return Plain.of(dtype, dims, i -> values[random.nextInt(values.length)]);
  }

  /** Returns the least subnormal. */
  double least() {
    return ofBits(1);
  }

  /** Returns {@code INT32} values from 0 to {@code bound - 1}. */
  Plain indices(int bound, int... dims) {
    return new Plain(Dense.ofIntegers(DType.INT32, dims, i -> random.nextInt(bound)));
  }

  Plain booleans(int... dims) {
    return new Plain(Dense.ofBooleans(dims, i -> random.nextBoolean()));
  }

  private double ofBits(long bits) {
    return Elements.ofBits(dtype, 1, i -> bits).value(0);
  }
}
