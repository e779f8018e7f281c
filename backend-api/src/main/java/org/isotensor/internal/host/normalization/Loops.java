package org.isotensor.internal.host.normalization;

import org.isotensor.DType;

/**
 * The inner loops of the normalizations, on the first {@code count} elements of arrays of one
 * dtype. All arrays share an index, or HotSpot would not vectorise them. An instance serves one
 * thread.
 */
interface Loops {
  /** Returns the loops of a dtype, for arrays up to a width. */
  static Loops of(DType dtype, int width) {
    return switch (dtype) {
      case FLOAT32 -> new FloatLoops(width);
      case FLOAT64 -> new DoubleLoops(width);
      default -> throw new IllegalArgumentException("normalization has no loops for " + dtype);
    };
  }

  DType dtype();

  double round(double value);

  void fill(Object x, int from, int to, double value);

  /** Adds in the order of all sums along an axis. */
  double sum(Object x, int from, int count);

  /** {@code sums += a} and {@code products += a * b}. */
  void accumulate(Object a, Object b, Object sums, Object products, int count);

  /** {@code x = (x - shifts) * factors}. */
  void standardize(Object x, Object shifts, Object factors, int count);

  /** {@code x = (x - shifts) * factors * scales + biases}. */
  void normalize(Object x, Object shifts, Object factors, Object scales, Object biases, int count);

  /** {@code g = (g - (z * slopes + levels)) * factors}. */
  void project(Object g, Object z, Object slopes, Object levels, Object factors, int count);
}
