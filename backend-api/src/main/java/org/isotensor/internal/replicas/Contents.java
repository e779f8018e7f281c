package org.isotensor.internal.replicas;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.ReplicaValue;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.jspecify.annotations.Nullable;

/**
 * What an initialized variable holds: the value that is read from outside, and the replicas' own
 * values once they have updated an {@code ON_READ} variable. Its owner keeps other threads out.
 */
public final class Contents implements AutoCloseable {
  private final List<ReplicaValue> own = new ArrayList<>();

  /** Null until own values are first read from outside, which most steps are spared. */
  private @Nullable Cell common;

  private Contents() {}

  public static Contents of(String op, Value value) {
    Contents contents = new Contents();
    contents.common = Cell.holding(op, value);
    return contents;
  }

  /** Shares the storage of values that are known to fit the variable. */
  public static Contents ofReplicas(String op, List<ReplicaValue> values) {
    Contents contents = new Contents();
    try {
      for (ReplicaValue given : values) {
        Value held = Views.retainSettled(Value.of(given.value()), op);
        contents.own.add(new ReplicaValue(held, given.weight()));
      }
      return contents;
    } catch (RuntimeException | Error e) {
      contents.close();
      throw e;
    }
  }

  /** Returns the value that is read from outside, which is open until the next change. */
  public Value value(String op, Variable owner) {
    return common(op, owner).value();
  }

  /** Returns new tensors, in the current scope. */
  public List<ReplicaValue> replicaValues(String op) {
    return own.stream()
        .map(
            held ->
                new ReplicaValue(
                    Value.of(held.value()).alias(op, held.value().shape()), held.weight()))
        .toList();
  }

  /** Updates the value that is read from outside, which then replaces the replicas' own. */
  public void apply(String op, Variable owner, Update update) {
    common(op, owner).apply(op, update);
    dropOwnValues();
  }

  @Override
  public void close() {
    dropOwnValues();
    if (common != null) {
      common.close();
    }
  }

  private Cell common(String op, Variable owner) {
    if (common != null) {
      return common;
    }
    if (owner.aggregation() == Aggregation.NONE) {
      throw new IllegalStateException(
          ("%s: %s is ON_READ with the aggregation NONE, so outside a replica it has no one value;"
                  + " give it an aggregation, or use replicaValues")
              .formatted(op, owner));
    }
    try (Value aggregate =
        Composition.unrecorded(
            Value.of(own.get(0).value()).core, op, () -> aggregate(op, owner.aggregation()))) {
      common = Cell.holding(op, aggregate);
      return common;
    }
  }

  private void dropOwnValues() {
    own.forEach(held -> held.value().close());
    own.clear();
  }

  private Tensor aggregate(String op, Aggregation aggregation) {
    Value first = Value.of(own.get(0).value());
    if (aggregation == Aggregation.ONLY_FIRST_REPLICA) {
      return first.retain(op);
    }
    boolean isMean = aggregation == Aggregation.MEAN;
    boolean isWeighted = own.stream().anyMatch(held -> held.weight() > 0);
    Term term = Term.of(Term.Kind.ASSIGNED, 0);
    try (Tree tree = new Tree(Node.root(own.size()))) {
      for (int replica = 0; replica < own.size(); replica++) {
        ReplicaValue held = own.get(replica);
        Leaf leaf = new Leaf(isWeighted ? held.weight() : 1);
        leaf.add(term, held.value(), isMean);
        tree.add(replica, leaf.withLoss(0));
      }
      try (Partial root = tree.takeSum()) {
        return Root.aggregate(root, term, aggregation, null, first.dtype());
      }
    }
  }
}
