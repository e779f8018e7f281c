package org.isotensor.internal.autodiff;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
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
  private final @Nullable GradientSum[] sums;

  BackwardPass(Core core, String op, Recording recording, List<Node> sources) {
    this.core = core;
    this.op = op;
    this.edges = recording.edges();
    this.sums = new GradientSum[recording.nodeCount()];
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
      sumOf(node).add(share, scope);
    }
  }

  void run() {
    for (int index = edges.size() - 1; index >= 0; index--) {
      Edge edge = edges.get(index);
      if (isReached(edge)) {
        follow(edge);
        for (Node output : edge.outputs()) {
          if (output.firstEdge() == index && !wanted[output.index()]) {
            sumOf(output).close();
          }
        }
      }
    }
  }

  /** Returns a new tensor, since a source may be asked for twice. */
  Value gradientOf(Node source) {
    return Value.of(gradientOrZeros(source)).view(op, source.shape());
  }

  /** As {@link #gradientOf}, in the source's own dtype. */
  Value roundedGradientOf(Node source) {
    return Value.of(gradientOrZeros(source).cast(source.dtype()));
  }

  private boolean isReached(Edge edge) {
    for (Node output : edge.outputs()) {
      if (sums[output.index()] != null) {
        return true;
      }
    }
    return false;
  }

  private List<Integer> reached(Edge edge) {
    return IntStream.range(0, edge.outputs().size())
        .filter(i -> sums[edge.outputs().get(i).index()] != null)
        .boxed()
        .toList();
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
    if (edge.rule() == Step.SAME_ELEMENTS) {
      sumOfInput(edge, 0).add(sumOf(edge.outputs().get(0)));
      return;
    }
    Step.Rule rule = edge.rule();
    List<Node> outputs = edge.outputs();
    if (rule instanceof Step.Selective selective) {
      List<Integer> reached = reached(edge);
      rule = selective.of(reached);
      outputs = reached.stream().map(outputs::get).toList();
    }
    List<Tensor> upstream = new ArrayList<>(outputs.size());
    outputs.forEach(output -> upstream.add(gradientOrZeros(output)));
    if (rule instanceof Part part) {
      sumOfInput(edge, 0).add(new Part.Piece(part, upstream.get(0), edge.saved()));
      return;
    }
    try (CoreScope scope = CoreScope.inside(core, op)) {
      List<Tensor> shares = rule.apply(upstream, edge.saved(), needed);
      for (int i = 0; i < needed.size(); i++) {
        sumOfInput(edge, needed.get(i)).add(shares.get(i), scope);
      }
    }
  }

  private Tensor gradientOrZeros(Node node) {
    if (sums[node.index()] == null) {
      try (Tensor zeros = Constants.zeros(core, op, node.gradientDType(), node.shape())) {
        add(node, zeros);
      }
    }
    return sumOf(node).total();
  }

  private GradientSum sumOfInput(Edge edge, int position) {
    return sumOf(Objects.requireNonNull(edge.inputs().get(position)));
  }

  private GradientSum sumOf(Node node) {
    GradientSum sum = sums[node.index()];
    if (sum == null) {
      sum = new GradientSum(core, op, node);
      sums[node.index()] = sum;
    }
    return sum;
  }
}
