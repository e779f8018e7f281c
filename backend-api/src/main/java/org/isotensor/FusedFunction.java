package org.isotensor;

import java.util.List;

/**
 * An element-wise function that runs as one operation, from {@link Backend#fuse}. It is safe to
 * share between threads, and holds no tensor, so it needs no closing.
 */
public interface FusedFunction {
  /**
   * Returns the function's results as new tensors. Each has the shape that the tensors from which
   * it is computed broadcast to. Tapes record the call as one step, and keep only inputs for it.
   *
   * @param tensors one or more, of any dtypes
   * @param scalars reach the function as {@link Tensor#scalarLike(double)} of the first tensor of
   *     floats, or else of the first tensor. They get no gradient. Unlike a number in arithmetic,
   *     they are thus rounded to 16 bits if that tensor has 16-bit floats
   */
  List<Tensor> apply(List<Tensor> tensors, double... scalars);
}
