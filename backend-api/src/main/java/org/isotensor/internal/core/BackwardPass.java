package org.isotensor.internal.core;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.jspecify.annotations.Nullable;

/**
 * One sweep back along a tape. It skips what leads to no wanted node, and frees each gradient as
 * soon as it has been passed on. The caller's scope owns the rest.
 */
final class BackwardPass {
  private static final String OP = "gradient";

  private final Core core;
  private final List<Node> nodes;
  private final boolean[] wanted;
  private final boolean[] leadsToWanted;
  private final @Nullable CoreTensor[] gradients;

  BackwardPass(Core core, List<Node> nodes, List<Node> sources) {
    this.core = core;
    this.nodes = nodes;
    this.gradients = new CoreTensor[nodes.size()];
    this.wanted = new boolean[nodes.size()];
    sources.forEach(source -> wanted[source.index] = true);
    this.leadsToWanted = wanted.clone();
    for (Node node : nodes) {
      for (Node.Edge edge : node.edges) {
        leadsToWanted[node.index] |= matters(edge);
      }
    }
  }

  void run(Node root, CoreTensor one) {
    gradients[root.index] = one;
    for (int index = root.index; index >= 0; index--) {
      CoreTensor gradient = gradients[index];
      if (gradient == null) {
        continue;
      }
      for (Node.Edge edge : nodes.get(index).edges) {
        if (matters(edge)) {
          follow(edge, gradient);
        }
      }
      if (!wanted[index]) {
        gradient.close();
      }
    }
  }

  /** Returns a new tensor, since a source may be asked for twice. */
  CoreTensor gradientOf(Node source, DType dtype) {
    CoreTensor gradient = gradients[source.index];
    return gradient == null
        ? Constants.zeros(core, OP, dtype, source.shape)
        : gradient.alias(OP, source.shape);
  }

  private boolean matters(Node.Edge edge) {
    for (Node input : edge.inputs()) {
      if (leadsToWanted[input.index]) {
        return true;
      }
    }
    return false;
  }

  private void follow(Node.Edge edge, CoreTensor gradient) {
    try (CoreScope scope = new CoreScope(core)) {
      List<CoreTensor> shares = edge.rule().apply(gradient);
      for (int i = 0; i < shares.size(); i++) {
        Node input = edge.inputs().get(i);
        CoreTensor share = sumTo(shares.get(i), input.shape);
        try (CoreTensor earlier = gradients[input.index]) {
          gradients[input.index] = scope.keepResult(earlier == null ? share : earlier.add(share));
        }
      }
    }
  }

  /** Undoes broadcasting. Always returns a new tensor, since a rule may return its argument. */
  private static CoreTensor sumTo(CoreTensor gradient, Shape shape) {
    Shape wide = gradient.shape();
    if (wide.size() == shape.size()) {
      return gradient.alias(OP, shape);
    }
    int[] repeated =
        IntStream.range(0, wide.rank())
            .filter(axis -> Shapes.aligned(shape, axis, wide.rank()) == 1)
            .toArray();
    return gradient.sum(repeated).alias(OP, shape);
  }
}
