package org.isotensor.internal.replicas;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds the sums of a node's replicas as they arrive, in any order and from any thread. A sum waits
 * here only for its sibling, so few wait if the replicas start in the order of their numbers.
 */
final class Tree implements AutoCloseable {
  private final Node top;
  private final Map<Node, Partial> waiting = new HashMap<>();

  Tree(Node top) {
    this.top = top;
  }

  /** Takes ownership of a replica's sum, and carries it up as far as siblings are waiting. */
  void add(int replica, Partial leaf) {
    Node node = Node.leaf(replica);
    Partial sum = leaf;
    while (!node.equals(top)) {
      Node parent = top.parentOf(node);
      boolean isLeft = node.first() == parent.first();
      Partial sibling = meet(node, sum, isLeft ? parent.right() : parent.left());
      if (sibling == null) {
        return;
      }
      sum = isLeft ? sum.absorb(sibling) : sibling.absorb(sum);
      node = parent;
    }
    synchronized (this) {
      waiting.put(top, sum);
    }
  }

  /** Hands over the whole sum, once every replica has been added. */
  synchronized Partial takeSum() {
    return Objects.requireNonNull(waiting.remove(top));
  }

  @Override
  public synchronized void close() {
    waiting.values().forEach(Partial::close);
    waiting.clear();
  }

  /** Takes the sibling's sum if it is waiting, and otherwise leaves this one for it. */
  private synchronized @Nullable Partial meet(Node node, Partial sum, Node sibling) {
    Partial other = waiting.remove(sibling);
    if (other == null) {
      waiting.put(node, sum);
    }
    return other;
  }
}
