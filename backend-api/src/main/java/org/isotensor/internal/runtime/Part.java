package org.isotensor.internal.runtime;

import java.util.List;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * A derivative whose shares cost less when many are added at once, so a backward pass collects them
 * before it builds one dense tensor. The gradient of a slice, for example, is zero almost
 * everywhere. A part refers to row-major positions, and so stays valid when the input is reshaped.
 */
public interface Part extends Step.Rule {
  /**
   * The gradient of one result.
   *
   * @param saved what the tape keeps for the rule
   */
  record Piece(Part part, Tensor gradient, List<Tensor> saved) {
    /** Returns the number of elements that adding this piece reads. */
    public long size() {
      long size = gradient.shape().size();
      for (Tensor tensor : saved) {
        size += tensor.shape().size();
      }
      return size;
    }
  }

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
    return List.of(addAll(null, List.of(new Piece(this, gradients.get(0), saved))));
  }
}
