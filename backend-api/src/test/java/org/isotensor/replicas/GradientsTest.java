package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.isotensor.Aggregation;
import org.isotensor.SeedSequence;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GradientsTest extends ReplicaTestBase {
  private final Variable w = weight("w", 3);

  /** The loss is 3 times the mean row, and its gradient is the mean row. */
  private final ReplicaFunction<Double> meanProduct =
      (replica, share) -> tensorOf(share).mul(w.value()).mean();

  @Test
  void unevenSharesGiveTheBatchsLossAndAddItsGradient() {
    w.accumulateGradient(vector(100));

    assertThat(replicas.step(SEED, ROWS, meanProduct)).isEqualTo(7.5);

    assertValues(w.gradient(), 102.5);
  }

  @Test
  void rowsAreSplitInOrderWithTheFirstSharesLonger() {
    assertThat(sharesOf(ROWS))
        .isEqualTo(Map.of(0, List.of(1.0, 2.0), 1, List.of(3.0), 2, List.of(4.0)));
    assertThat(sharesOf(List.of(5.0, 6.0))).isEqualTo(Map.of(0, List.of(5.0), 1, List.of(6.0)));
  }

  @Test
  void aUserMayGiveTheShares() {
    List<List<Double>> shares = List.of(List.of(), List.of(1.0, 2.0, 9.0), List.of(4.0));

    assertThat(replicas.stepOnShares(SEED, shares, meanProduct)).isEqualTo(12);

    assertValues(w.gradient(), 4);
  }

  @Test
  void aReplicaMayStateItsWeightAndWithoutAnyItsNanIsIgnored() {
    double loss =
        replicas.step(
            SEED,
            ROWS,
            (replica, share) -> {
              replica.setWeight(List.of(0, 1, 3).get(replica.number()));
              return meanProduct.loss(replica, share).mul(replica.number() == 0 ? Double.NaN : 1);
            });

    assertThat(loss).isEqualTo(3 * 3.75);
    assertValues(w.gradient(), 3.75);
  }

  @Test
  void aBatchWithoutWeightHasNoLossAndNoGradient() {
    double loss =
        replicas.step(
            SEED,
            ROWS,
            (replica, share) -> {
              replica.setWeight(0);
              return meanProduct.loss(replica, share);
            });

    assertThat(loss).isNaN();
    assertValues(w.gradient(), 0);
  }

  @Test
  void aVariableThatOnlySomeReplicasReadIsStillAveragedOverTheBatch() {
    replicas.step(
        SEED, ROWS, (replica, share) -> replica.number() == 2 ? w.value().mul(8) : vector(0));

    assertValues(w.gradient(), 2);
  }

  @Test
  void variablesThatShareOneGradientEachGetIt() {
    Variable other = weight("other", 5);

    replicas.step(SEED, ROWS, (replica, share) -> w.value().add(other.value()));

    assertValues(w.gradient(), 1);
    assertValues(other.gradient(), 1);
  }

  @Test
  void aReplicaMayDifferentiateOnATapeOfItsOwn() {
    replicas.step(
        SEED,
        ROWS,
        (replica, share) -> {
          try (Tape inner = k.tape()) {
            return inner.gradient(w.value().square().mul(w.value()), w);
          }
        });

    assertValues(w.gradient(), 18);
  }

  @Test
  void aCapturedVariableIsTheOneAtItsPathAndAtItsTies() {
    store.add("tied", w);

    replicas.step(
        SEED,
        ROWS,
        (replica, share) -> w.value().mul(replica.variables().getVariable("tied").value()));

    assertValues(w.gradient(), 6);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void sumsFollowTheDocumentedTree(int threads) {
    float[] g = {1e8f, 3, -1e8f, 5, 0.1f, 3e7f, -3e7f};
    Variable single = store.root().getVariable("single", Shape.of());
    try (Replicas seven = Replicas.onThreads(store, 7, threads)) {
      seven.step(
          SEED,
          List.of(0, 1, 2, 3, 4, 5, 6),
          (replica, share) -> single.value().mul(g[share.get(0)]));
    }

    float tree = ((g[0] + g[1]) + (g[2] + g[3])) + ((g[4] + g[5]) + g[6]);
    assertThat(tree).isNotEqualTo(g[0] + g[1] + g[2] + g[3] + g[4] + g[5] + g[6]);
    assertThat(single.gradient().toFloat()).isEqualTo(tree / 7);
  }

  @Test
  void eachReplicaHasItsSeedAndItsOwnSequenceOfSeeds() {
    SeedSequence captured = k.seeds();
    captured.next();

    step(
        replica -> {
          Seed seed = SEED.fold("isotensor.replica").fold(replica.number());
          assertThat(replica.seed()).isEqualTo(seed);
          assertThat(replica.count()).isEqualTo(3);
          assertThat(captured.root()).isEqualTo(seed);
          assertThat(captured.next()).isEqualTo(seed.fold("isotensor.draw").fold(0));
          assertThat(k.seeds().next()).isEqualTo(seed.fold("isotensor.draw").fold(1));
          assertThat(captured.position()).isEqualTo(2);
        });

    assertThat(captured.position()).isEqualTo(1);
  }

  @Test
  void aRecomputationRepeatsItsDrawsAndReadsAndNotItsUpdates() {
    Variable calls = shared(Synchronization.ON_READ, Aggregation.SUM, 0);
    Function<List<Tensor>, Tensor> noisy =
        inputs -> {
          calls.assignAdd(vector(1));
          double noise = Math.floorMod(k.seeds().next().first(), 1000);
          return inputs.get(0).mul(w.value()).mul(calls.value()).mul(noise).mean();
        };
    replicas.step(SEED, ROWS, (replica, share) -> noisy.apply(List.of(tensorOf(share))));
    double plain = w.gradient().toDouble();
    w.resetGradient();
    calls.assign(vector(0));

    replicas.step(SEED, ROWS, (replica, share) -> k.recompute(List.of(tensorOf(share)), noisy));

    assertThat(w.gradient().toDouble()).isEqualTo(plain).isPositive();
    assertValues(calls.value(), 3);
  }

  @Test
  void theCallersTapeRecordsNothingOfAStep() {
    try (Tape tape = k.tape()) {
      Tensor square = w.value().mul(w.value());
      long before = k.liveTensors();

      replicas.step(SEED, ROWS, meanProduct);

      assertThat(k.liveTensors()).as("only the gradient is new").isEqualTo(before + 1);
      assertValues(tape.gradient(square, w), 6);
      assertValues(w.gradient(), 2.5);
    }
  }

  @Test
  void theSharesMustFitTheReplicas() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> replicas.step(SEED, List.of(), meanProduct))
        .withMessageStartingWith("step: the number of rows is 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> replicas.stepOnShares(SEED, List.of(ROWS), meanProduct))
        .withMessage("step: the number of shares is 1, expected 3, one for each replica");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replicas.onThreads(store, 0, 1))
        .withMessageStartingWith("onThreads: count is 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replicas.onThreads(store, 1, 0))
        .withMessageStartingWith("onThreads: threads is 0");
  }

  private Map<Integer, List<Double>> sharesOf(List<Double> rows) {
    Map<Integer, List<Double>> shares = new ConcurrentHashMap<>();
    replicas.step(
        SEED,
        rows,
        (replica, share) -> {
          shares.put(replica.number(), share);
          return vector(0);
        });
    return shares;
  }
}
