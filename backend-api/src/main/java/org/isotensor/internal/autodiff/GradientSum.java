package org.isotensor.internal.autodiff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.shape.Shapes;
import org.jspecify.annotations.Nullable;

/**
 * The gradient of one node, while its shares arrive: a dense tensor, and pieces that wait to be
 * added to it. Its tensors belong to the scope that the backward pass runs in.
 */
final class GradientSum implements AutoCloseable {
  private final Core core;
  private final String op;
  private final Node node;
  private final List<Part.Piece> pieces = new ArrayList<>();
  private long elementsInPieces;
  private @Nullable Tensor dense;

  GradientSum(Core core, String op, Node node) {
    this.core = core;
    this.op = op;
    this.node = node;
  }

  /**
   * Adds a share, of any float dtype, that has the node's size, or a shape that the node broadcasts
   * to.
   *
   * @param scope the innermost one, which lies directly in that of the backward pass
   */
  void add(Tensor wide, CoreScope scope) {
    DType dtype = node.gradientDType();
    Tensor share = sumTo(wide.dtype() == dtype ? wide : wide.cast(dtype), node.shape());
    try (Tensor earlier = dense) {
      dense = scope.keepResult(earlier == null ? share : OwnGradient.plus(op, earlier, share));
    }
  }

  void add(Part.Piece piece) {
    Tensor gradient = piece.gradient();
    pieces.add(new Part.Piece(piece.part(), gradient.reshape(gradient.shape()), piece.saved()));
    elementsInPieces += piece.size();
    // Waiting longer would take more memory than the dense tensor, whose cost is now paid for.
    if (elementsInPieces >= node.shape().size()) {
      settle();
    }
  }

  /** Adds the gradient of a node that has the same elements, and leaves its pieces as pieces. */
  void add(GradientSum other) {
    Tensor share = other.dense;
    if (share != null) {
      try (CoreScope scope = CoreScope.inside(core, op)) {
        add(share, scope);
      }
    }
    other.pieces.forEach(this::add);
  }

  /** Returns the sum so far, which stays this object's. */
  Tensor total() {
    settle();
    return Objects.requireNonNull(dense);
  }

  @Override
  public void close() {
    closePieces();
    if (dense != null) {
      dense.close();
    }
  }

  private void settle() {
    if (pieces.isEmpty()) {
      return;
    }
    Map<Object, List<Part.Piece>> byKind = new LinkedHashMap<>();
    pieces.forEach(
        piece -> byKind.computeIfAbsent(piece.part().kind(), kind -> new ArrayList<>()).add(piece));
    for (List<Part.Piece> alike : byKind.values()) {
      try (Tensor earlier = dense) {
        dense =
            Composition.of(
                core, op, () -> alike.get(0).part().addAll(earlier, alike).reshape(node.shape()));
      }
    }
    closePieces();
  }

  private void closePieces() {
    pieces.forEach(piece -> piece.gradient().close());
    pieces.clear();
    elementsInPieces = 0;
  }

  /** Undoes broadcasting. Always returns a new tensor, since a rule may return its argument. */
  private static Tensor sumTo(Tensor gradient, Shape shape) {
    Shape wide = gradient.shape();
    if (wide.size() == shape.size()) {
      return gradient.reshape(shape);
    }
    int[] repeated =
        IntStream.range(0, wide.rank())
            .filter(axis -> Shapes.aligned(shape, axis, wide.rank()) == 1)
            .toArray();
    return gradient.sum(repeated).reshape(shape);
  }
}
