package org.isotensor.internal.core;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Where an operation states its derivative. Each rule maps the result's gradient, and the tensors
 * that it asks the tape to save, to one input's gradient; summing over broadcast axes is done for
 * it. Nothing is saved for an input that the tape does not follow.
 */
record Derivation(CoreTape tape, Node result) {

  @FunctionalInterface
  interface RuleOfTwo {
    CoreTensor apply(CoreTensor gradient, CoreTensor first, CoreTensor second);
  }

  void from(CoreTensor input, UnaryOperator<CoreTensor> rule) {
    Node node = tape.nodeOf(input);
    if (node != null) {
      result.edges.add(new Node.Edge(List.of(node), g -> List.of(rule.apply(g))));
    }
  }

  void from(CoreTensor input, CoreTensor needed, BinaryOperator<CoreTensor> rule) {
    if (tape.nodeOf(input) != null) {
      CoreTensor saved = tape.save(needed);
      from(input, g -> rule.apply(g, saved));
    }
  }

  void from(CoreTensor input, CoreTensor first, CoreTensor second, RuleOfTwo rule) {
    if (tape.nodeOf(input) != null) {
      CoreTensor saved = tape.save(second);
      from(input, first, (g, savedFirst) -> rule.apply(g, savedFirst, saved));
    }
  }
}
