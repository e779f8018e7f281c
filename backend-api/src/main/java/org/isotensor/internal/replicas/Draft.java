package org.isotensor.internal.replicas;

import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.isotensor.Aggregation;
import org.isotensor.Synchronization;
import org.isotensor.Variable;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.transfer.Constants;
import org.jspecify.annotations.Nullable;

/** What one replica has made of a variable of the store so far. Nobody else sees it. */
final class Draft implements AutoCloseable {
  private final Snapshot snapshot;
  private final int index;
  private final int replica;
  private final Variable variable;
  private final boolean isOwn;

  /** Null until the first update. */
  private @Nullable Cell cell;

  /** Whether the cell holds a change to the variable's value, and not a new value. */
  private boolean isChange;

  Draft(Snapshot snapshot, int index, int replica) {
    this.snapshot = snapshot;
    this.index = index;
    this.replica = replica;
    this.variable = snapshot.variables.get(index);
    this.isOwn = variable.synchronization() == Synchronization.ON_READ;
  }

  /** Returns a new tensor, in the current scope. */
  Value read(String op) {
    if (cell == null) {
      return snapshot.startOf(op, index, replica);
    }
    if (!isOwn) {
      throw new IllegalStateException(
          ("%s: this replica has updated %s, whose new value is known only when the step ends;"
                  + " read it before the update, or give it the synchronization ON_READ")
              .formatted(op, variable));
    }
    return cell.value().alias(op, variable.shape());
  }

  void assign(String op, Value value) {
    checkUpdatable(op);
    Cell assigned = new Cell(Views.retainSettled(value, op));
    close();
    cell = assigned;
    isChange = false;
  }

  /** Checks an update, and carries it out if {@code wanted} agrees. */
  void update(String op, boolean adds, Function<Value, Update> checks, BooleanSupplier wanted) {
    checkUpdatable(op);
    boolean isCombined = !isOwn && variable.aggregation() != Aggregation.ONLY_FIRST_REPLICA;
    if (isCombined && !adds) {
      throw new IllegalStateException(
          ("%s: the %s of whole values of %s would mix in what lies outside the slice; use assign,"
                  + " assignAdd or scatterAdd, or give it the synchronization ON_READ")
              .formatted(op, variable.aggregation(), variable));
    }
    Cell target = cell != null ? cell : start(op, isCombined);
    try {
      Update update = checks.apply(target.value());
      if (wanted.getAsBoolean()) {
        target.apply(op, update);
        isChange = cell == null ? isCombined : isChange;
        cell = target;
      }
    } finally {
      if (cell == null) {
        target.close();
      }
    }
  }

  void addTo(Leaf leaf) {
    if (cell == null) {
      return;
    }
    if (isOwn) {
      leaf.addOwn(Term.own(index, replica), cell.value());
    } else if (replica == 0 || variable.aggregation() != Aggregation.ONLY_FIRST_REPLICA) {
      Term term = Term.of(isChange ? Term.Kind.ADDED : Term.Kind.ASSIGNED, index);
      leaf.add(term, cell.value(), variable.aggregation() == Aggregation.MEAN);
    }
  }

  @Override
  public void close() {
    if (cell != null) {
      cell.close();
    }
  }

  private Cell start(String op, boolean atZero) {
    try (Value first =
        atZero
            ? Constants.zeros(snapshot.core, op, variable.dtype(), variable.shape())
            : snapshot.startOf(op, index, replica)) {
      return new Cell(Views.retainSettled(first, op));
    }
  }

  private void checkUpdatable(String op) {
    if (!isOwn && variable.aggregation() == Aggregation.NONE) {
      throw new IllegalStateException(
          ("%s: %s has the aggregation NONE, so a replica cannot update it; update it between"
                  + " steps, or create it with VariableSpec.withAggregation")
              .formatted(op, variable));
    }
    if (!snapshot.hasValue(index, replica)) {
      throw Cell.uninitialized(op, variable);
    }
  }
}
