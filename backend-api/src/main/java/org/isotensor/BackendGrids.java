package org.isotensor;

import java.util.List;

/** The regular tensors that a {@link Backend} makes. */
public sealed interface BackendGrids permits Backend {
  /** Returns the identity matrix with {@code n} rows, in any dtype. */
  default Tensor eye(long n, DType dtype) {
    return eye(n, n, 0, dtype);
  }

  /**
   * Returns a matrix of zeros, with ones on the diagonal that lies so many columns to the right of
   * the main one, or to its left if the number is negative.
   */
  Tensor eye(long rows, long columns, long diagonal, DType dtype);

  /**
   * Returns {@code count} evenly spaced floats, computed in float64 and rounded once. The first is
   * {@code start}, and the last of two or more is {@code stop}. Both must be finite in the dtype.
   */
  Tensor linspace(double start, double stop, long count, DType dtype);

  /**
   * Returns a view of each vector that repeats it over a grid, which has one axis for each vector.
   * Each keeps its dtype.
   */
  List<Tensor> meshgrid(List<Tensor> vectors, GridIndexing indexing);

  /** Returns a view of each tensor in the shape that they all broadcast to, with its own dtype. */
  List<Tensor> broadcastTogether(List<Tensor> tensors);
}
