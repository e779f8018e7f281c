package org.isotensor.tck.internal.coverage;

import java.util.random.RandomGenerator;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;

/** How the values of an operand are drawn. */
@FunctionalInterface
interface Filling {
  /** Half of the floats are multiples of 0.5, but not 0, so that ties and halves occur. */
  Filling ORDINARY =
      (dtype, dims, random) -> {
        Dense x = Dense.random(dtype, dims, random);
        return dtype.isFloat()
            ? Dense.ofReals(dtype, dims, i -> random.nextBoolean() ? x.real(i) : coarse(x.real(i)))
            : x;
      };

  Dense draw(DType dtype, int[] dims, RandomGenerator random);

  static Filling all(double value) {
    return (dtype, dims, random) -> Dense.filled(dtype, value, dims);
  }

  /**
   * Mixes these values among ordinary ones; in an integer dtype the infinities stand for its ends.
   * Each entry of the first axis gets another share, from none to all, so that a special value is
   * met alone and in company, and does not swamp the whole result.
   */
  static Filling special(double... values) {
    return (dtype, dims, random) -> {
      Dense ordinary = Dense.random(dtype, dims, random);
      int length = dims.length == 0 ? 1 : ordinary.size() / dims[0];
      int one = random.nextInt(length);
      int another = random.nextInt(length);
      return Dense.ofCells(
          dtype,
          dims,
          i -> {
            int place = i % length;
            boolean isSpecial =
                switch (i / length % Repeated.PERIOD) {
                  case 0 -> false;
                  case 1 -> place == 0;
                  case 2 -> place == length - 1;
                  case 3 -> place == one;
                  case 4 -> place == one || place == another;
                  case 5 -> random.nextBoolean();
                  default -> true;
                };
            return isSpecial
                ? Dense.cellOf(dtype, values[random.nextInt(values.length)])
                : ordinary.cell(i);
          });
    };
  }

  private static double coarse(double value) {
    return Math.copySign(Math.ceil(2 * Math.abs(value)) / 2, value);
  }
}
