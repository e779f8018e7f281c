package org.isotensor;

import java.util.List;

/**
 * Sorting and searching a {@link Tensor}, and its distinct values. In their order NaN is the
 * largest value, and -0 equals 0.
 */
public sealed interface TensorSorting permits Tensor {
  /** Returns the elements of an axis in ascending order. Equal ones keep their order. */
  Tensor sort(int axis);

  /** Returns the elements of an axis in descending order. Equal ones keep their order. */
  Tensor sortDescending(int axis);

  /** Returns the {@code INT64} indices of the elements that {@link #sortDescending} gives. */
  Tensor argsortDescending(int axis);

  /** As {@link #searchSorted(Tensor, Side)}, on the left side. */
  Tensor searchSorted(Tensor values);

  /**
   * Returns, for each of the values, the {@code INT64} index at which it could be inserted into
   * this tensor's last axis, which must be in ascending order. A vector takes values of any shape.
   * Otherwise each row has its own row of values, so the shapes differ at most along the last axis.
   */
  Tensor searchSorted(Tensor values, Side side);

  /**
   * Returns, as {@code BOOL}, whether each element equals one of the candidates, which may have any
   * shape. NaN equals nothing.
   */
  Tensor isIn(Tensor candidates);

  /**
   * Finds the elements that are neither zero nor false, in row-major order, and returns their
   * indices as one {@code INT64} vector for each axis. A scalar is an error.
   */
  List<Tensor> nonzero();

  /** Returns the distinct values among all elements, and where they are. Each NaN is distinct. */
  Unique unique();
}
