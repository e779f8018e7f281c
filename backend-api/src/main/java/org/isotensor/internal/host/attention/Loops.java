package org.isotensor.internal.host.attention;

import org.isotensor.DType;

/** The inner loops, over ranges of arrays of one type. A number is first rounded to that type. */
interface Loops {
  static Loops of(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> FloatLoops.INSTANCE;
      case FLOAT64 -> DoubleLoops.INSTANCE;
      default -> throw new IllegalArgumentException("attention has no loops for " + dtype);
    };
  }

  double get(Object x, int index);

  void fill(Object x, int from, int to, double value);

  void shift(Object x, int from, int to, double term);

  void scale(Object x, int from, int to, double factor);

  void divide(Object x, int from, int to, double divisor);

  void add(Object terms, Object sums, int count);

  void multiply(Object factors, Object products, int count);

  /** Sets {@code y = fma(factor, x, y)}. */
  void addMultiple(Object x, double factor, Object y, int from, int to);

  /** Sets to -inf the scores, from {@code at} on, for which the mask has 0. */
  void hide(byte[] mask, Object scores, int at, int count);

  /** Adds a mask to the scores from {@code at} on. Its -inf wins over any score. */
  void addMask(Object mask, Object scores, int at, int count);

  /**
   * Turns {@code pairs} pairs, with the angles from {@code angle} on.
   *
   * @param at the index of the first pair's first element
   * @param step the distance from one pair to the next
   * @param gap the distance between the two elements of a pair
   */
  void rotate(
      Object x, int at, int step, int gap, Object cosines, Object sines, int angle, int pairs);
}
