package org.isotensor.internal.replicas;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.SeedSequence;
import org.isotensor.Variable;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replica;
import org.isotensor.variables.Reuse;
import org.isotensor.variables.VariableScope;
import org.jspecify.annotations.Nullable;

/**
 * The replica that a thread is running. Variables and the sequence of seeds turn to it first, so it
 * makes no difference how the user's function came by them.
 */
public final class RunningReplica implements Replica, AutoCloseable {
  private static final ThreadLocal<@Nullable RunningReplica> CURRENT = new ThreadLocal<>();

  private final Snapshot snapshot;
  private final int number;
  private final Seed seed;
  private final Draws draws;
  private final Map<Variable, Draft> drafts = new HashMap<>();
  private final Set<Variable> trainableRead = new LinkedHashSet<>();
  private double weight;

  private RunningReplica(Snapshot snapshot, int number, Seed seed, double weight) {
    this.snapshot = snapshot;
    this.number = number;
    this.seed = seed;
    this.draws = new Draws(seed);
    this.weight = weight;
  }

  static RunningReplica enter(Snapshot snapshot, int number, Seed seed, double weight) {
    RunningReplica replica = new RunningReplica(snapshot, number, seed, weight);
    CURRENT.set(replica);
    return replica;
  }

  /** Returns the replica that this thread is running on a backend, if it is. */
  public static @Nullable RunningReplica on(Backend backend) {
    RunningReplica replica = CURRENT.get();
    return replica != null && replica.snapshot.core.backend == backend ? replica : null;
  }

  /** Refuses a call whose result would depend on the other replicas' progress. */
  public static void checkOutside(String op, Backend backend, String remedy) {
    if (on(backend) != null) {
      throw new IllegalStateException(op + ": not allowed inside a replica; " + remedy);
    }
  }

  static boolean isAnyOnThisThread() {
    return CURRENT.get() != null;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public int count() {
    return snapshot.count;
  }

  @Override
  public Seed seed() {
    return seed;
  }

  @Override
  public VariableScope variables() {
    return snapshot.store.root().withReuse(Reuse.REUSE_ONLY);
  }

  @Override
  public void setWeight(double weight) {
    if (weight != 0 && !(weight >= Float.MIN_NORMAL && weight <= Float.MAX_VALUE)) {
      throw Checks.invalid(
          "setWeight", "weight", weight, "0, or a positive number in the range of float32");
    }
    this.weight = Math.abs(weight);
  }

  public SeedSequence draws() {
    return draws;
  }

  /** Returns whether a variable is in the step's store, and has a value there. */
  public boolean hasValueOf(Variable variable) {
    int index = snapshot.indexOf(variable);
    return index >= 0 && snapshot.hasValue(index, number);
  }

  /** Returns a new tensor, or null for a variable outside the store, which is read as it is. */
  public @Nullable Value read(String op, Variable variable) {
    boolean trainable = variable.isTrainable();
    if (!trainable && snapshot.indexOf(variable) < 0) {
      Snapshot.checkShareable(op, variable);
      return null;
    }
    Value value = draftOf(op, variable, "can have no gradient; add it, or freeze it").read(op);
    if (trainable) {
      trainableRead.add(variable);
    }
    return value;
  }

  public void assign(String op, Variable variable, Value value) {
    draftToUpdate(op, variable).assign(op, value);
  }

  /**
   * Checks an update, and carries it out if {@code wanted} agrees.
   *
   * @param adds whether it adds to the elements that it touches, or else replaces them
   */
  public void update(
      String op,
      Variable variable,
      boolean adds,
      Function<Value, Update> checks,
      BooleanSupplier wanted) {
    draftToUpdate(op, variable).update(op, adds, checks, wanted);
  }

  @Override
  public void close() {
    CURRENT.remove();
    drafts.values().forEach(Draft::close);
  }

  double weight() {
    return weight;
  }

  List<Variable> trainableRead() {
    return List.copyOf(trainableRead);
  }

  Collection<Draft> drafts() {
    return drafts.values();
  }

  private Draft draftToUpdate(String op, Variable variable) {
    return draftOf(op, variable, "cannot be updated in a replica; add it");
  }

  private Draft draftOf(String op, Variable variable, String otherwise) {
    int index = snapshot.indexOf(variable);
    if (index < 0) {
      throw new IllegalStateException(
          op + ": " + variable + " is not in the step's store, and so " + otherwise);
    }
    return drafts.computeIfAbsent(variable, unused -> new Draft(snapshot, index, number));
  }
}
