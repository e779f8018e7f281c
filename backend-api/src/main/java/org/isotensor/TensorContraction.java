package org.isotensor;

/**
 * The products of a {@link Tensor} along axes of the caller's choice. Each is a case of {@link
 * Backend#einsum}, and takes floats or integers.
 */
public sealed interface TensorContraction permits Tensor {
  /**
   * As {@link #tensordot(Tensor, int[], int[])}, for the last {@code count} axes of this tensor and
   * the first {@code count} of the other. A count of 0 gives the outer product.
   */
  Tensor tensordot(Tensor other, int count);

  /**
   * Sums products over pairs of axes: {@code axes[i]} of this tensor and {@code otherAxes[i]} of
   * the other, whose lengths are equal. The result has the remaining axes of this tensor, and then
   * those of the other.
   */
  Tensor tensordot(Tensor other, int[] axes, int[] otherAxes);

  /**
   * Returns the dot products along an axis, on which both tensors have one length. The other axes
   * broadcast.
   *
   * @param axis must count from the end if the ranks differ
   */
  Tensor vecdot(Tensor other, int axis);
}
