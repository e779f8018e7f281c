package org.isotensor.examples.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.isotensor.Aggregation;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.examples.ReproducibleRunTestBase;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Layers;
import org.isotensor.examples.framework.Metrics;
import org.isotensor.examples.framework.Optimizer;
import org.isotensor.examples.framework.Pass;
import org.isotensor.random.Seed;
import org.isotensor.replicas.ReplicaFunction;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Eight replicas with uneven and empty shares, batch norm, dropout, unseeded noise and a counter.
 */
class ReproducibleReplicasTest extends ReproducibleRunTestBase {
  private static final Seed SEED = Seed.of(42);
  private static final int REPLICAS = 8;

  /** The steps take turns. The second leaves three replicas without a row. */
  private static final int[] BATCHES = {19, 5, 16};

  private static final KnownRun SHORT_RUN =
      new KnownRun(5, "496737a824ceb0e1df65b8c94153733601de8d3aadfc0eba2f2674cdbb2076b5");

  private int threads = 3;

  ReproducibleReplicasTest() {
    super(
        SHORT_RUN,
        new KnownRun(100, "23e90ba856deb10cc580919ac32db7104f65902f3ff3099080a08fbf2b1bb207"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theThreadsOfTheReplicasChangeNoBit(int threads, @TempDir Path folder) {
    this.threads = threads;
    try (Backend k = Backends.open("java")) {
      assertThat(train(k, folder.resolve("run"), SHORT_RUN.steps())).isEqualTo(SHORT_RUN.digest());
    }
  }

  @Override
  protected String train(Backend k, Path checkpoint, int steps) {
    try (Scope scope = k.scope();
        VariableStore store = VariableStore.create(k, SEED);
        Replicas replicas = Replicas.onThreads(store, REPLICAS, threads)) {
      Dataset digits = Digits.generate(k, 32, SEED);
      Layer model = model(store.root());
      Variable seen =
          store
              .root()
              .getVariable(
                  "seen",
                  VariableSpec.of(Shape.of())
                      .withDType(DType.INT64)
                      .withSynchronization(Synchronization.ON_READ)
                      .withAggregation(Aggregation.SUM));
      Optimizer optimizer = Optimizer.sgd(store, 0.02, 0.9);
      int done =
          Files.exists(checkpoint)
              ? Integer.parseInt(Checkpoints.restore(store, checkpoint).strings().get("step"))
              : 0;
      ReplicaFunction<Integer> loss =
          (replica, share) -> {
            Dataset batch = digits.slice(share.get(0), share.get(0) + share.size());
            seen.assignAdd(k.constant(share.size(), Shape.of(), DType.INT64));
            Tensor noisy = batch.inputs().add(k.randomNormal(batch.inputs().shape(), 0, 0.1));
            return Metrics.crossEntropy(
                model.apply(noisy, Pass.training(replica.seed())), batch.labels());
          };

      for (int step = done; step < done + steps; step++) {
        replicas.step(SEED.fold(step), rowsOf(step), loss);
        optimizer.update(step + 1);
      }

      assertThat(seen.value().toLong())
          .isEqualTo(IntStream.range(0, done + steps).map(step -> rowsOf(step).size()).sum());
      Checkpoints.save(store, checkpoint, Map.of("step", Integer.toString(done + steps)));
      return store.digest();
    }
  }

  private static List<Integer> rowsOf(int step) {
    int first = step % 13;
    return IntStream.range(first, first + BATCHES[step % BATCHES.length]).boxed().toList();
  }

  private static Layer model(VariableScope root) {
    return Layers.conv2d(root.scope("conv"), 1, 4, 3, ConvolutionOptions.defaults().withStride(2))
        .then(Layers.batchNorm(root.scope("norm"), 4))
        .then(Layer.of(x -> x.relu().reshape(-1, 4 * 7 * 7)))
        .then(Layers.dropout(root.scope("dropout"), 0.2))
        .then(Layers.dense(root.scope("logits"), 4 * 7 * 7, 10));
  }
}
