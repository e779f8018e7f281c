package org.isotensor;

import java.util.List;

/**
 * The operations that read or change single elements of a {@link Tensor}, by their indices. Indices
 * are integers, and negative ones count from the end.
 */
public sealed interface TensorScatter permits Tensor {
  /**
   * Returns this tensor with the elements updated that {@link Tensor#takeAlongAxis} would take:
   * NumPy's {@code put_along_axis}, and PyTorch's {@code scatter} and {@code scatter_reduce}.
   *
   * @param indices have this tensor's rank, and broadcast with it on the other axes. They may
   *     repeat
   * @param updates broadcast to the shape of {@code takeAlongAxis(indices, axis)}
   */
  Tensor scatter(Tensor indices, Tensor updates, int axis, ScatterMode mode);

  /**
   * Takes entries by one tensor of indices for each of several axes, from {@code axis} on. The
   * indices broadcast together, and their shape replaces those axes. So {@code
   * x.gatherAt(List.of(i, j), 0)} is NumPy's {@code x[i, j]}, and with the axis 1 it is {@code x[:,
   * i, j]}.
   */
  Tensor gatherAt(List<Tensor> indices, int axis);

  /**
   * Returns this tensor with the entries updated that {@link #gatherAt} would take: NumPy's {@code
   * x[i, j] = updates}, or {@code add.at} and its kin.
   *
   * @param indices may name an entry any number of times
   * @param updates broadcast to the shape of {@code gatherAt(indices, axis)}
   */
  Tensor scatterAt(List<Tensor> indices, Tensor updates, int axis, ScatterMode mode);
}
