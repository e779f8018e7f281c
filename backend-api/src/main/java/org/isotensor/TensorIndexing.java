package org.isotensor;

/** The methods of a {@link Tensor} that take a tensor of indices. */
public sealed interface TensorIndexing permits Tensor {
  /**
   * Takes the entries that integer {@code indices} name along an axis, which their shape replaces:
   * NumPy's {@code take}.
   */
  Tensor gather(Tensor indices, int axis);

  /**
   * Takes one element along an axis for each of the integer {@code indices}, which have this
   * tensor's rank and broadcast with it on the other axes.
   */
  Tensor takeAlongAxis(Tensor indices, int axis);

  /**
   * Returns this tensor with {@code updates}, in the shape of {@code gather(indices, axis)}, added
   * at the entries that {@code indices} name. Repeated indices add up.
   */
  Tensor scatterAdd(Tensor indices, Tensor updates, int axis);

  /** As {@link #oneHot(int, DType)}, giving {@code FLOAT32}. */
  Tensor oneHot(int depth);

  /**
   * Turns integer indices into a new last axis of length {@code depth}, with 1 at the index and 0
   * elsewhere.
   */
  Tensor oneHot(int depth, DType dtype);
}
