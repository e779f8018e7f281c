package org.isotensor.internal.autodiff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.isotensor.GradientSource;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Recorder;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
import org.jspecify.annotations.Nullable;

/**
 * What one tape has heard: its nodes, its edges in order, and the tensors saved for their rules.
 */
final class Recording implements Recorder {
  private final List<Edge> edges = new ArrayList<>();
  private final IdentityHashMap<Object, Node> tensors = new IdentityHashMap<>();
  private final Map<Variable, Node> variables = new LinkedHashMap<>();

  /**
   * The identities of gradients that are constants to this tape, and of what was made from them.
   */
  private final Set<Object> fromGradients = Collections.newSetFromMap(new IdentityHashMap<>());

  private int nodes;

  @Override
  public void record(Step step) {
    List<@Nullable Node> inputs = new ArrayList<>(step.inputs().size());
    boolean follows = false;
    for (Tensor input : step.inputs()) {
      Node node = nodeOf(input);
      inputs.add(node);
      follows |= node != null;
    }
    if (follows) {
      add(inputs, step);
    } else if (!fromGradients.isEmpty() && step.inputs().stream().anyMatch(this::isFromGradients)) {
      step.outputs().forEach(this::noteGradient);
    }
  }

  /** Passes the gradient of each read of a followed variable on to that variable. */
  @Override
  public void noteRead(Variable variable, Tensor value) {
    if (variable.isTrainable() || variables.containsKey(variable)) {
      List<@Nullable Node> source = List.of(follow(variable));
      edges.add(new Edge(source, List.of(follow(value)), List.of(), Step.SAME_ELEMENTS));
    }
  }

  @Override
  public void noteGradient(Tensor gradient) {
    fromGradients.add(Value.of(gradient).identity());
  }

  Node follow(GradientSource source) {
    return source instanceof Variable variable
        ? variables.computeIfAbsent(variable, this::newNode)
        : tensors.computeIfAbsent(((Value) source).identity(), identity -> newNode(source));
  }

  @Nullable Node nodeOf(GradientSource source) {
    return source instanceof Variable variable
        ? variables.get(variable)
        : tensors.get(((Value) source).identity());
  }

  /** Returns a node that nothing leads to, and that this tape does not remember. */
  Node newNode(GradientSource like) {
    return new Node(nodes++, edges.size(), like.dtype(), like.shape());
  }

  boolean isFromGradients(Tensor tensor) {
    return fromGradients.contains(Value.of(tensor).identity());
  }

  List<Variable> variables() {
    return List.copyOf(variables.keySet());
  }

  List<Edge> edges() {
    return List.copyOf(edges);
  }

  int nodeCount() {
    return nodes;
  }

  void clear() {
    edges.forEach(edge -> edge.saved().forEach(Tensor::close));
    edges.clear();
    tensors.clear();
    variables.clear();
    fromGradients.clear();
  }

  private void add(List<@Nullable Node> inputs, Step step) {
    List<Node> outputs = new ArrayList<>(step.outputs().size());
    boolean anyFloat = false;
    for (Tensor output : step.outputs()) {
      outputs.add(output.dtype().isFloat() ? follow(output) : newNode(output));
      anyFloat |= output.dtype().isFloat();
    }
    Step.Rule rule = step.rule();
    if (rule != null && anyFloat) {
      // Listed first, so that what is saved gets closed even if saving the rest fails.
      List<Tensor> saved = new ArrayList<>(step.saved().size());
      edges.add(new Edge(inputs, outputs, saved, rule));
      step.saved().forEach(tensor -> saved.add(Value.of(tensor).save("tape")));
    }
  }
}
