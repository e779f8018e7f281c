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
 * <p>Which rows are joined decides the order of the additions. So it follows from shapes alone, and
 * never from whether the weights are a view that happens not to have been copied yet.
 *
 * @param isGradientFirst whether the rows of the weights go with the columns of the result
 * @param byColumns whether the weights are a transposed view. Their gradient is then made as one
 *     too, so that the view's source gets it unmoved
 */
record OuterProducts(Shape weights, boolean isGradientFirst, boolean byColumns) implements Part {
  /** For weights {@code [out, in]}. */
  static Part gradientFirst(Value weights) {
    return new OuterProducts(weights.shape(), true, weights.isColumnMajor(weights.shape()));
  }

  /** For weights {@code [in, out]}. */
  static Part operandFirst(Value weights, Shape seenAs) {
    return new OuterProducts(seenAs, false, weights.isColumnMajor(seenAs));
  }

  @Override
  public Object kind() {
    return new OuterProducts(weights, isGradientFirst, false);
  }

  @Override
  public Tensor addAll(@Nullable Tensor dense, List<Piece> pieces) {
    Function<Piece, Tensor> operand = piece -> piece.saved().get(0);
    Tensor left = rows(pieces, isGradientFirst ? Piece::gradient : operand, weights.dim(0));
    Tensor right = rows(pieces, isGradientFirst ? operand : Piece::gradient, weights.dim(1));
    Tensor sum = MatmulOps.times(left.transpose(), right, byColumns);
    return dense == null ? sum : OwnGradient.plus("gradient", dense, sum.reshape(dense.shape()));
  }

  private static Tensor rows(List<Piece> pieces, Function<Piece, Tensor> side, long width) {
    List<Tensor> parts = pieces.stream().map(side).map(x -> x.reshape(-1, width)).toList();
    Tensor first = parts.get(0);
    return parts.size() == 1 ? first : JoinOps.concat(Value.of(first).core, parts, 0);
  }
}
