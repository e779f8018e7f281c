package org.isotensor.examples.framework;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds training with replicas against answers that are computed without them. */
class ReplicaTrainingTest {
  private static final Seed SEED = Seed.of(42);
  private static final int REPLICAS = 8;
  private static final int ROWS = 21;
  private static final List<Integer> BATCH = IntStream.range(0, ROWS).boxed().toList();

  @ParameterizedTest
  @ValueSource(strings = {"java", "tensorflow", "djl", "nd4j"})
  void withoutBatchNormItMatchesTrainingOnTheWholeBatch(String engine) {
    try (Backend k = Backends.open(engine);
        VariableStore whole = VariableStore.create(k, SEED);
        VariableStore shared = VariableStore.create(k, SEED);
        Replicas replicas = Replicas.onThreads(shared, REPLICAS, 3)) {
      Tensor inputs = k.randomNormal(Shape.of(ROWS, 6), 0, 1, SEED);
      Dataset data = new Dataset(inputs, inputs.slice(1, 0, 3).argmax(1));
      Layer wholeModel = model(whole.root());
      Layer sharedModel = model(shared.root());
      List<Optimizer> optimizers =
          List.of(Optimizer.sgd(whole, 0.3, 0.9), Optimizer.sgd(shared, 0.3, 0.9));
      List<Double> losses = new ArrayList<>();

      for (int step = 1; step <= 10; step++) {
        losses.add(
            replicas.step(
                SEED,
                BATCH,
                (replica, share) ->
                    loss(sharedModel, data.slice(share.get(0), share.get(0) + share.size()))));
        try (Scope scope = k.scope();
            Tape tape = k.tape()) {
          Tensor loss = loss(wholeModel, data);
          tape.backward(loss);
          assertThat(losses.get(step - 1)).isCloseTo(loss.toDouble(), within(1e-5));
        }
        for (Optimizer optimizer : optimizers) {
          optimizer.update(step);
        }
      }

      assertThat(losses.get(9)).isLessThan(losses.get(0) / 2);
      for (String path : whole.paths()) {
        assertThat(shared.get(path).value().toFloatArray())
            .as(path)
            .containsExactly(whole.get(path).value().toFloatArray(), within(1e-5f));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "tensorflow", "djl", "nd4j"})
  void runningStatisticsAreTheWeightedMeanOfEachReplicasOwn(String engine) {
    int[][] shareSizes = {
      {2, 3, 4, 5, 2, 3, 4, 5}, {6, 0, 2, 2, 0, 9, 3, 2}, {3, 7, 0, 2, 2, 4, 0, 5}
    };
    double[] means = new double[REPLICAS];
    double[] variances = new double[REPLICAS];
    Arrays.fill(variances, 1);
    try (Backend k = Backends.open(engine);
        VariableStore store = VariableStore.create(k, SEED);
        Replicas replicas = Replicas.onThreads(store, REPLICAS, 3)) {
      Layer norm = Layers.batchNorm(store.root(), 1);
      Random random = new Random(1);

      for (int[] sizes : shareSizes) {
        List<List<Double>> shares =
            Arrays.stream(sizes)
                .mapToObj(size -> random.doubles(size, -2, 6).boxed().toList())
                .toList();
        replicas.stepOnShares(
            SEED,
            shares,
            (replica, share) -> norm.apply(column(k, share), Pass.training(replica.seed())).mean());

        for (int r = 0; r < REPLICAS; r++) {
          if (sizes[r] > 0) {
            double mean = shares.get(r).stream().mapToDouble(x -> x).sum() / sizes[r];
            double squares = shares.get(r).stream().mapToDouble(x -> (x - mean) * (x - mean)).sum();
            means[r] = 0.9 * means[r] + 0.1 * mean;
            variances[r] = 0.9 * variances[r] + 0.1 * squares / (sizes[r] - 1);
          }
        }
        assertThat(store.get("mean").value().toDouble())
            .isCloseTo(weightedMean(means, sizes), within(1e-6));
        assertThat(store.get("variance").value().toDouble())
            .isCloseTo(weightedMean(variances, sizes), within(1e-6));
      }
    }
  }

  private static Layer model(VariableScope root) {
    return Layers.dense(root.scope("hidden"), 6, 16)
        .then(Layers.layerNorm(root.scope("norm"), 16))
        .then(Layer.of(Tensor::tanh))
        .then(Layers.dense(root.scope("logits"), 16, 3));
  }

  private static Tensor loss(Layer model, Dataset batch) {
    return Metrics.crossEntropy(model.apply(batch.inputs(), Pass.training(SEED)), batch.labels());
  }

  private static Tensor column(Backend k, List<Double> rows) {
    double[] values = rows.stream().mapToDouble(x -> x).toArray();
    return k.tensor(values, Shape.of(values.length, 1)).cast(DType.FLOAT32);
  }

  private static double weightedMean(double[] values, int[] weights) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i] * weights[i]).sum()
        / Arrays.stream(weights).sum();
  }
}
