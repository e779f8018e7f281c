package org.isotensor.weights.internal.model;

import java.util.List;
import java.util.Map;
import org.isotensor.weights.internal.io.Messages;

/** A node of a graph. Its inputs and outputs are names of values. */
public record Operation(
    String name,
    String op,
    List<String> inputs,
    List<String> outputs,
    Map<String, Attribute> attributes) {
  @Override
  public String toString() {
    return "node " + Messages.quote(name) + " (" + Messages.shorten(op) + ")";
  }
}
