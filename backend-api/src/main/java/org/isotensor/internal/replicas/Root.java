package org.isotensor.internal.replicas;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.ReplicaValue;
import org.isotensor.Scope;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/** Applies the sum of all replicas to the variables: all of it, or nothing. */
final class Root {
  private static final String OP = Driver.OP;

  private final Snapshot snapshot;
  private final Partial sum;

  private Root(Snapshot snapshot, Partial sum) {
    this.snapshot = snapshot;
    this.sum = sum;
  }

  static void apply(Snapshot snapshot, Partial sum) {
    Root root = new Root(snapshot, sum);
    List<Replicated.Change> changes = new ArrayList<>();
    try {
      for (int index = 0; index < snapshot.variables.size(); index++) {
        try (Scope scope = snapshot.store.backend().scope()) {
          root.prepare(index, scope, changes);
        }
      }
      changes.forEach(Replicated.Change::commit);
    } finally {
      changes.forEach(Replicated.Change::close);
    }
  }

  /** Returns, in no scope, what a term comes to, on top of {@code base} if there is one. */
  static Tensor aggregate(
      Partial sum, Term term, Aggregation aggregation, @Nullable Tensor base, DType dtype) {
    Tensor total = Objects.requireNonNull(sum.tensors().get(term));
    if (aggregation != Aggregation.MEAN) {
      return Sums.rounded(base, total, dtype);
    }
    try (Tensor mean = Sums.mean(total, Objects.requireNonNull(sum.totals().terms().get(term)))) {
      return Sums.rounded(base, mean, dtype);
    }
  }

  private void prepare(int index, Scope scope, List<Replicated.Change> changes) {
    Replicated variable = snapshot.variables.get(index);
    Tensor gradient = sum.tensors().get(Term.of(Term.Kind.GRADIENT, index));
    if (gradient != null) {
      // Each sum is freed as it is used, so that the gradients are never there twice.
      Tensor mean = scope.adopt(Sums.mean(gradient, sum.totals().weight()));
      gradient.close();
      changes.add(variable.prepareGradient(OP, old -> Sums.rounded(old, mean, variable.dtype())));
    }
    if (variable.synchronization() == Synchronization.ON_READ) {
      prepareOwnValues(index, changes);
      return;
    }
    Term assigned = Term.of(Term.Kind.ASSIGNED, index);
    Term added = Term.of(Term.Kind.ADDED, index);
    if (has(assigned) && has(added)) {
      throw new IllegalStateException(
          "%s: some replicas assigned %s and others added to it, expected all to do the same"
              .formatted(OP, variable));
    }
    if (has(assigned) || has(added)) {
      Tensor base = has(added) ? snapshot.startOf(OP, index, 0) : null;
      Term term = has(added) ? added : assigned;
      Tensor value = aggregate(sum, term, variable.aggregation(), base, variable.dtype());
      changes.add(variable.prepareValue(OP, scope.adopt(value)));
    }
  }

  private void prepareOwnValues(int index, List<Replicated.Change> changes) {
    if (IntStream.range(0, snapshot.count).noneMatch(replica -> has(Term.own(index, replica)))) {
      return;
    }
    List<ReplicaValue> values = new ArrayList<>();
    for (int replica = 0; replica < snapshot.count; replica++) {
      Term term = Term.own(index, replica);
      Tensor updated = sum.tensors().get(term);
      values.add(
          new ReplicaValue(
              updated != null ? updated : snapshot.startOf(OP, index, replica),
              sum.totals().terms().getOrDefault(term, 0.0)));
    }
    changes.add(snapshot.variables.get(index).prepareReplicaValues(OP, values));
  }

  private boolean has(Term term) {
    return sum.tensors().containsKey(term);
  }
}
