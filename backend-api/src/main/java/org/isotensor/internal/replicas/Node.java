package org.isotensor.internal.replicas;

import java.io.Serializable;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of the tree: the replicas from {@code first}, inclusive, to {@code end}, exclusive. Its
 * left child has the largest power of two of them that leaves some for the right.
 */
public record Node(int first, int end) implements Serializable {
  public static Node root(int count) {
    return new Node(0, count);
  }

  public static Node leaf(int replica) {
    return new Node(replica, replica + 1);
  }

  public boolean isLeaf() {
    return end - first == 1;
  }

  public Node left() {
    return new Node(first, middle());
  }

  public Node right() {
    return new Node(middle(), end);
  }

  /** Returns the fewest nodes, from this one down, that hold exactly these of its replicas. */
  public List<Node> cover(int from, int to) {
    if (Math.max(from, first) >= Math.min(to, end)) {
      return List.of();
    }
    if (from <= first && end <= to) {
      return List.of(this);
    }
    return Stream.concat(left().cover(from, to).stream(), right().cover(from, to).stream())
        .toList();
  }

  /**
   * Returns the sum of this node, or null if nothing is under it. It goes depth first, and so holds
   * one sum for each level at most.
   *
   * @param known gives a node's sum; or null, for its children to be asked if it has any
   * @param add takes a left and a right sum
   */
  public <T> @Nullable T sum(Function<Node, @Nullable T> known, BinaryOperator<T> add) {
    T own = known.apply(this);
    if (own != null || isLeaf()) {
      return own;
    }
    T left = left().sum(known, add);
    T right = right().sum(known, add);
    return left == null ? right : right == null ? left : add.apply(left, right);
  }

  /** Returns the parent of a node that is below this one. */
  Node parentOf(Node descendant) {
    Node child = descendant.first < middle() ? left() : right();
    return child.equals(descendant) ? this : child.parentOf(descendant);
  }

  private int middle() {
    return first + Integer.highestOneBit(end - first - 1);
  }
}
