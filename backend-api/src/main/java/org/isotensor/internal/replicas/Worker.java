package org.isotensor.internal.replicas;

import java.util.List;
import java.util.function.IntFunction;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Recorders;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaException;
import org.isotensor.replicas.ReplicaFunction;

/** Carries out replicas of one step, on whichever threads call it. It changes no variable. */
public final class Worker<T> {
  private static final String OP = Driver.OP;

  private final Snapshot snapshot;
  private final Seed seed;
  private final ReplicaFunction<T> function;

  /** Takes the step's seed. The snapshot stays the caller's. */
  public Worker(Snapshot snapshot, Seed seed, ReplicaFunction<T> function) {
    this.snapshot = snapshot;
    this.seed = Checks.notNull(OP, "seed", seed).fold("isotensor.replica");
    this.function = Checks.notNull(OP, "function", function);
  }

  /**
   * Runs a node's replicas and returns their sum, whose tensors are in no scope.
   *
   * @param shares is asked for each replica's once, in the order of their numbers
   * @throws ReplicaException if one fails
   */
  public Partial run(Node node, IntFunction<List<T>> shares) {
    try (Tree tree = new Tree(node)) {
      for (int number = node.first(); number < node.end(); number++) {
        tree.add(number, run(number, shares.apply(number)));
      }
      return tree.takeSum();
    }
  }

  Partial run(int number, List<T> share) {
    if (share.isEmpty()) {
      return Partial.empty();
    }
    try (RunningReplica replica =
            RunningReplica.enter(snapshot, number, seed.fold(number), share.size());
        CoreScope results = CoreScope.inside(snapshot.core, OP)) {
      return toPartial(replica, differentiate(replica, share));
    } catch (Exception e) {
      throw new ReplicaException(number, e);
    }
  }

  /** A replica's loss, and the gradients of the variables that it read. */
  private record Outcome(double loss, List<Variable> variables, List<Tensor> gradients) {}

  private Outcome differentiate(RunningReplica replica, List<T> share) {
    try (CoreScope scope = CoreScope.inside(snapshot.core, OP);
        Tape tape = snapshot.core.backend.tape()) {
      Tensor loss = snapshot.core.own(OP, "the loss", call(replica, share));
      if (!loss.dtype().isFloat() || loss.shape().size() != 1) {
        throw Checks.invalid(
            OP, "the loss", loss.dtype() + " " + loss.shape(), "one float element; use mean");
      }
      List<Variable> variables = replica.weight() > 0 ? replica.trainableRead() : List.of();
      List<Tensor> gradients = variables.isEmpty() ? List.of() : tape.gradients(loss, variables);
      gradients.forEach(scope::keepResult);
      return new Outcome(loss.toDouble(), variables, gradients);
    }
  }

  /** A tape that stayed open would record every later replica on this thread. */
  private Tensor call(RunningReplica replica, List<T> share) {
    Recorders recorders = snapshot.core.recorders;
    int before = recorders.count();
    try {
      Tensor loss = function.loss(replica, share);
      if (recorders.count() > before) {
        throw new IllegalStateException(OP + ": the function left a tape open");
      }
      return loss;
    } finally {
      recorders.closeAllBut(before);
    }
  }

  private Partial toPartial(RunningReplica replica, Outcome outcome) {
    try (Leaf leaf = new Leaf(replica.weight())) {
      for (int i = 0; i < outcome.variables.size(); i++) {
        try (Tensor gradient = outcome.gradients.get(i)) {
          int index = snapshot.indexOf(outcome.variables.get(i));
          leaf.add(Term.of(Term.Kind.GRADIENT, index), gradient, true);
        }
      }
      replica.drafts().forEach(draft -> draft.addTo(leaf));
      return leaf.withLoss(outcome.loss);
    }
  }
}
