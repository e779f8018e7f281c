package org.isotensor.internal.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.isotensor.Shape;

/** A value that a tape follows, and the ways its gradient flows to the values it was made from. */
final class Node {
  /**
   * Turns a node's gradient into one for each of {@code inputs}, or for a shape they broadcast to.
   */
  record Edge(List<Node> inputs, Function<CoreTensor, List<CoreTensor>> rule) {}

  /** The position on the tape, which is after that of every input. */
  final int index;

  final Shape shape;
  final List<Edge> edges = new ArrayList<>(2);

  Node(int index, Shape shape) {
    this.index = index;
    this.shape = shape;
  }
}
