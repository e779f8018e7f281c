package org.isotensor.internal.replicas;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.Aggregation;
import org.isotensor.BackendOptions;
import org.isotensor.ReplicaValue;
import org.isotensor.Scope;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.variables.VariableStore;

/** A store's variables, and the values that they have at the start of a step. */
public final class Snapshot implements AutoCloseable {
  private static final String OP = Driver.OP;

  final VariableStore store;
  final Core core;
  final int count;
  final List<Replicated> variables = new ArrayList<>();
  private final Map<Variable, Integer> indices = new HashMap<>();
  private final Map<Term, Tensor> tensors;

  /**
   * Joins a worker's copy of a store with its copies of the driver's {@link #tensors}, and takes
   * ownership of those. It needs the {@code OWN} terms only of the replicas that it will run.
   */
  public Snapshot(VariableStore store, int count, Map<Term, Tensor> tensors) {
    this.store = store;
    this.core = holderOf(store).core();
    this.count = count;
    this.tensors = new TreeMap<>(tensors);
    for (Variable variable : store.globalVariables()) {
      if (!(variable instanceof Replicated replicated)) {
        throw Checks.invalid(OP, "a variable of the store", variable, "one that its backend made");
      }
      indices.put(variable, variables.size());
      variables.add(replicated);
    }
  }

  /** Shares the storage of the store's values. */
  static Snapshot take(VariableStore store, int count) {
    Snapshot snapshot = new Snapshot(store, count, Map.of());
    try (Scope scope = store.backend().scope()) {
      return snapshot.core.recorders.paused(() -> snapshot.readAll(scope));
    } catch (RuntimeException | Error e) {
      snapshot.close();
      throw e;
    }
  }

  /**
   * Returns the {@code VALUE} and {@code OWN} terms, in order. They stay open until this closes.
   */
  public Map<Term, Tensor> tensors() {
    return Collections.unmodifiableMap(tensors);
  }

  /** Returns the options of a store's backend, which a worker's backend should share. */
  public static BackendOptions optionsOf(VariableStore store) {
    return holderOf(store).options();
  }

  public StoreLayout layout() {
    return StoreLayout.of(store, variables);
  }

  @Override
  public void close() {
    tensors.values().forEach(Tensor::close);
  }

  static void checkShareable(String op, Variable variable) {
    if (variable.synchronization() == Synchronization.NONE) {
      throw new IllegalStateException(
          "%s: %s has the synchronization NONE, which replicas cannot use; give it ON_WRITE or ON_READ"
              .formatted(op, variable));
    }
  }

  /** Returns the index of a variable, or -1 if it is not in the store. */
  int indexOf(Variable variable) {
    return indices.getOrDefault(variable, -1);
  }

  boolean hasValue(int index, int replica) {
    return tensors.containsKey(Term.own(index, replica))
        || tensors.containsKey(Term.of(Term.Kind.VALUE, index));
  }

  /** Returns a new tensor, in the current scope, with what a replica first finds in a variable. */
  Value startOf(String op, int index, int replica) {
    Variable variable = variables.get(index);
    Tensor own = tensors.get(Term.own(index, replica));
    Tensor start = own != null ? own : tensors.get(Term.of(Term.Kind.VALUE, index));
    if (start == null) {
      throw Cell.uninitialized(op, variable);
    }
    // So that the replicas' values add up to the variable's.
    boolean startsAtZero =
        own == null
            && replica > 0
            && variable.synchronization() == Synchronization.ON_READ
            && variable.aggregation() == Aggregation.SUM;
    return startsAtZero
        ? Constants.zeros(core, op, variable.dtype(), variable.shape())
        : Value.of(start).alias(op, variable.shape());
  }

  private Snapshot readAll(Scope scope) {
    for (int index = 0; index < variables.size(); index++) {
      Variable variable = variables.get(index);
      checkShareable(OP, variable);
      List<ReplicaValue> own = variable.replicaValues();
      if (own.size() == count) {
        for (int replica = 0; replica < count; replica++) {
          tensors.put(Term.own(index, replica), scope.detach(own.get(replica).value()));
        }
      } else if (!own.isEmpty() && variable.aggregation() == Aggregation.NONE) {
        throw new IllegalStateException(
            "%s: %s has the values of %d replicas, and no aggregation to carry them over to %d; assign it first"
                .formatted(OP, variable, own.size(), count));
      } else if (variable.isInitialized()) {
        tensors.put(Term.of(Term.Kind.VALUE, index), scope.detach(variable.value()));
      }
    }
    return this;
  }

  private static Core.Holder holderOf(VariableStore store) {
    if (store.backend() instanceof Core.Holder holder) {
      return holder;
    }
    throw Checks.invalid(OP, "the store's backend", store.backend(), "one that Backends opened");
  }
}
