package org.isotensor.internal.autodiff;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.jspecify.annotations.Nullable;

/**
 * One sweep back along a tape. It skips what leads to no wanted node, and frees each gradient as
 * soon as it has been passed on. The caller's scope owns the rest.
 */
final class BackwardPass {
  private final Core core;
  private final String op;
  private final List<Edge> edges;
  private final boolean[] wanted;
  private final boolean[] leadsToWanted;
  private final @Nullable Tensor[] gradients;

  BackwardPass(Core core, String op, Recording recording, List<Node> sources) {
    this.core = core;
    this.op = op;
    this.edges = recording.edges();
    this.gradients = new Tensor[recording.nodeCount()];
    this.wanted = new boolean[recording.nodeCount()];
    sources.forEach(source -> wanted[source.index()] = true);
    this.leadsToWanted = wanted.clone();
    for (Edge edge : edges) {
      if (!needed(edge).isEmpty()) {
        edge.outputs().forEach(output -> leadsToWanted[output.index()] = true);
      }
    }
  }

  /** Adds to a node's gradient, without taking ownership of {@code share}. */
  void add(Node node, Tensor share) {
    try (CoreScope scope = CoreScope.inside(core, op)) {
      add(node, share, scope);
    }
  }

  void run() {
    for (int index = edges.size() - 1; index >= 0; index--) {
      Edge edge = edges.get(index);
      if (isReached(edge)) {
        follow(edge);
        for (Node output : edge.outputs()) {
          Tensor gradient = gradients[output.index()];
          if (gradient != null && output.firstEdge() == index && !wanted[output.index()]) {
            gradient.close();
          }
        }
      }
    }
  }

  /** Returns a new tensor, since a source may be asked for twice. */
  Value gradientOf(Node source) {
    return Value.of(gradientOrZeros(source)).view(op, source.shape());
  }

  private boolean isReached(Edge edge) {
    for (Node output : edge.outputs()) {
      if (gradients[output.index()] != null) {
        return true;
      }
    }
    return false;
  }

  private List<Integer> needed(Edge edge) {
    List<Integer> needed = new ArrayList<>(edge.inputs().size());
    for (int i = 0; i < edge.inputs().size(); i++) {
      Node input = edge.inputs().get(i);
      if (input != null && leadsToWanted[input.index()]) {
        needed.add(i);
      }
    }
    return needed;
  }

  private void follow(Edge edge) {
    List<Integer> needed = needed(edge);
    if (needed.isEmpty()) {
      return;
    }
    try (CoreScope scope = CoreScope.inside(core, op)) {
      List<Tensor> upstream = new ArrayList<>(edge.outputs().size());
      edge.outputs().forEach(output -> upstream.add(gradientOrZeros(output)));
      List<Tensor> shares = edge.rule().apply(upstream, edge.saved(), needed);
      for (int i = 0; i < needed.size(); i++) {
        add(Objects.requireNonNull(edge.inputs().get(needed.get(i))), shares.get(i), scope);
      }
    }
  }

  private void add(Node node, Tensor wide, CoreScope scope) {
    Tensor share = sumTo(wide, node.shape());
    try (Tensor earlier = gradients[node.index()]) {
      gradients[node.index()] = scope.keepResult(earlier == null ? share : earlier.add(share));
    }
  }

  private Tensor gradientOrZeros(Node node) {
    Tensor gradient = gradients[node.index()];
    return gradient != null ? gradient : Constants.zeros(core, op, node.dtype(), node.shape());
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
