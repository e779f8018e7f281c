package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.Function;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.OwnGradient;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Value;
import org.jspecify.annotations.Nullable;

/**
 * The derivative of a product for its matrix of weights: one outer product for each row of the
 * other operand, which is saved. A recurrent layer uses its weights on a few rows at a time.
 * Joined, those rows make one deep product, instead of many shallow ones that each rewrite the
 * whole sum.
 *
 * @param isGradientFirst whether the rows of the weights go with the columns of the result
 */
record OuterProducts(Shape weights, boolean isGradientFirst) implements Part {
  /** For weights {@code [out, in]}. */
  static Part gradientFirst(Shape weights) {
    return new OuterProducts(weights, true);
  }

  /** For weights {@code [in, out]}. */
  static Part operandFirst(Shape weights) {
    return new OuterProducts(weights, false);
  }

  @Override
  public Object kind() {
    return this;
  }

  @Override
  public Tensor addAll(@Nullable Tensor dense, List<Piece> pieces) {
    Function<Piece, Tensor> operand = piece -> piece.saved().get(0);
    Tensor left = rows(pieces, isGradientFirst ? Piece::gradient : operand, weights.dim(0));
    Tensor right = rows(pieces, isGradientFirst ? operand : Piece::gradient, weights.dim(1));
    Tensor sum = left.transpose().matmul(right);
    return dense == null ? sum : OwnGradient.plus("gradient", dense, sum.reshape(dense.shape()));
  }

  private static Tensor rows(List<Piece> pieces, Function<Piece, Tensor> side, long width) {
    List<Tensor> parts = pieces.stream().map(side).map(x -> x.reshape(-1, width)).toList();
    Tensor first = parts.get(0);
    return parts.size() == 1 ? first : JoinOps.concat(Value.of(first).core, parts, 0);
  }
}
