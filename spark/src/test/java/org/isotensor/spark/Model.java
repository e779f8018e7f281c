package org.isotensor.spark;

import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.util.List;
import java.util.stream.LongStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.BatchNorm;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replica;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;

/** A classifier with batch norm, dropout and a counter of rows, on a backend of its own. */
final class Model implements AutoCloseable {
  /** Eight replicas get uneven shares of it. */
  static final int BATCH = 43;

  private static final int INPUTS = 6;
  private static final int HIDDEN = 16;
  private static final int CLASSES = 3;

  final Backend backend = Backends.open("java", BackendOptions.defaults().withReproducible(true));
  final VariableStore store = VariableStore.create(backend, Seed.of(1));

  /** Runs one step, and returns its loss. */
  interface Stepper {
    double step(Seed seed, List<Long> rows);
  }

  Model() {
    VariableScope root = store.root();
    root.getVariable("hidden", Shape.of(HIDDEN, INPUTS));
    root.getVariable("scale", Shape.of(HIDDEN), Initializers.one());
    root.getVariable("bias", Shape.of(HIDDEN), Initializers.zero());
    root.getVariable("output", Shape.of(CLASSES, HIDDEN));
    VariableSpec statistic = zeros(Shape.of(HIDDEN)).withSynchronization(ON_READ);
    root.getVariable("mean", statistic.withAggregation(MEAN));
    root.getVariable("variance", statistic.withAggregation(MEAN));
    root.getVariable("rows", zeros(Shape.of()).withDType(DType.INT64).withAggregation(SUM));
  }

  static VariableSpec zeros(Shape shape) {
    return VariableSpec.of(shape).withInitializer(Initializers.zero());
  }

  /** A row is a number, from which its features and its class follow. */
  static Tensor loss(Replica replica, List<Long> share) {
    Backend k = replica.backend();
    VariableStore store = replica.variables().store();
    long[] rows = share.stream().mapToLong(Long::longValue).toArray();
    Tensor numbers = k.tensor(rows, Shape.of(rows.length, 1)).cast(DType.FLOAT32);
    Tensor x = numbers.mul(k.range(1, INPUTS + 1, 1, DType.FLOAT32)).sin();
    long[] classes = LongStream.of(rows).map(row -> row % CLASSES).toArray();

    BatchNorm norm =
        x.linear(store.get("hidden").value())
            .batchNorm(store.get("scale").value(), store.get("bias").value(), 1e-5);
    follow(store.get("mean"), norm.mean());
    follow(store.get("variance"), norm.variance());
    store.get("rows").assignAdd(k.constant(rows.length, Shape.of(), DType.INT64));
    return norm.output()
        .gelu()
        .dropout(0.25, replica.seed())
        .linear(store.get("output").value())
        .crossEntropy(k.tensor(classes, Shape.of(rows.length)));
  }

  static List<Long> batch(int step) {
    return LongStream.range(step * (long) BATCH, (step + 1L) * BATCH).boxed().toList();
  }

  /** Returns the outcome of the first steps on two threads. */
  static String onThreads(int count, int steps) {
    try (Model model = new Model();
        Replicas replicas = Replicas.onThreads(model.store, count, 2)) {
      return model.train(0, steps, (seed, rows) -> replicas.step(seed, rows, Model::loss));
    }
  }

  /** Runs steps of gradient descent, and returns the last loss and the store's digest. */
  String train(int firstStep, int end, Stepper stepper) {
    double loss = Double.NaN;
    for (int step = firstStep; step < end; step++) {
      loss = stepper.step(Seed.of(2).fold(step), batch(step));
      try (Scope scope = backend.scope()) {
        for (Variable variable : store.trainableVariables()) {
          variable.assignAdd(variable.gradient().mul(-0.1));
          variable.resetGradient();
        }
      }
    }
    return loss + " " + store.digest();
  }

  /** Returns the digests of a store's values and gradients. */
  static String stateOf(VariableStore store) {
    try (Scope scope = store.backend().scope()) {
      return store.digest()
          + store.trainableVariables().stream().map(each -> each.gradient().digest()).toList();
    }
  }

  @Override
  public void close() {
    backend.close();
  }

  private static void follow(Variable running, Tensor statistic) {
    running.assign(running.value().mul(0.9).add(statistic.mul(0.1)));
  }
}
