package org.isotensor.internal.autodiff;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.Value;
import org.isotensor.random.Seed;

/**
 * Writes down what the first run of a computation finds in its surroundings, to replay it later.
 */
final class Journal implements Surroundings, AutoCloseable {
  private static final String OP = "recompute";

  private final Surroundings enclosing;
  private final List<Variable> variables = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();
  private final List<Seed> seeds = new ArrayList<>();
  private final Set<Variable> changed = new HashSet<>();

  Journal(Surroundings enclosing) {
    this.enclosing = enclosing;
  }

  @Override
  public Value read(Variable variable, Supplier<Value> present) {
    Value value = enclosing.read(variable, present);
    values.add(value.retain(OP));
    variables.add(variable);
    return value;
  }

  @Override
  public Seed draw(Supplier<Seed> next) {
    Seed seed = enclosing.draw(next);
    seeds.add(seed);
    return seed;
  }

  @Override
  public boolean admitsChangeOf(Variable variable) {
    changed.add(variable);
    return enclosing.admitsChangeOf(variable);
  }

  /** Returns the variable of each read, in order. */
  List<Variable> variables() {
    return variables;
  }

  /** Returns the value of each read, which is open until this journal closes. */
  List<Value> values() {
    return values;
  }

  /** Returns the surroundings of the first run, given tensors that stand for {@link #values}. */
  Surroundings replay(List<Tensor> saved) {
    Map<Variable, Queue<Tensor>> reads = new HashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      reads.computeIfAbsent(variables.get(i), variable -> new ArrayDeque<>()).add(saved.get(i));
    }
    Iterator<Seed> draws = seeds.iterator();
    return new Surroundings() {
      @Override
      public Value read(Variable variable, Supplier<Value> present) {
        Queue<Tensor> earlier = reads.get(variable);
        if (earlier == null) {
          return present.get(); // The computation made this variable itself.
        }
        if (earlier.isEmpty()) {
          throw differs("read " + variable);
        }
        return Value.of(earlier.remove()).alias(OP, variable.shape());
      }

      @Override
      public Seed draw(Supplier<Seed> next) {
        if (!draws.hasNext()) {
          throw differs("drew a seed");
        }
        return draws.next();
      }

      @Override
      public boolean admitsChangeOf(Variable variable) {
        return !changed.contains(variable);
      }
    };
  }

  @Override
  public void close() {
    values.forEach(Value::close);
  }

  private static IllegalStateException differs(String action) {
    return new IllegalStateException(
        OP
            + ": the function "
            + action
            + " more often than on its first call, and must do the same on each");
  }
}
