package org.isotensor.internal.runtime;

import java.util.List;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The derivative of a result that is a copy of some of its input's elements. The input's gradient
 * is zero everywhere else, so a backward pass collects many of these before it builds one dense
 * tensor. A part refers to row-major positions, and so stays valid when the input is reshaped.
 */
public interface Part extends Step.Rule {
  /** The gradient of one part. */
  record Piece(Part part, Tensor gradient) {}

  /** Returns what parts must have in common to be added at once. */
  Object kind();

  /**
   * Adds pieces of this part's kind to a tensor of the input's size, or without one, to zeros. The
   * result may have any shape of that size, and may take the memory of {@code dense}, which is then
   * closed.
   */
  Tensor addAll(@Nullable Tensor dense, List<Piece> pieces);

  @Override
  default List<Tensor> apply(List<Tensor> gradients, List<Tensor> saved, List<Integer> needed) {
    return List.of(addAll(null, List.of(new Piece(this, gradients.get(0)))));
  }
}
