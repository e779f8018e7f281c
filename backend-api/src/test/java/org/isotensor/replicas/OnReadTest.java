package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.ReplicaValue;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The replicas' weights are 2, 1 and 1. */
class OnReadTest extends ReplicaTestBase {
  @ParameterizedTest
  @CsvSource({"SUM, 148", "MEAN, 114", "ONLY_FIRST_REPLICA, 108"})
  void eachReplicaKeepsItsValueAndAReadAggregatesThem(Aggregation aggregation, double expected) {
    Variable v = shared(ON_READ, aggregation, 100);

    for (int i = 1; i <= 2; i++) {
      int steps = i;
      step(
          replica -> {
            v.assignAdd(ownNumber(replica));
            double start = aggregation == SUM && replica.number() > 0 ? 0 : 100;
            assertValues(v.value(), start + steps * ownNumber(replica).toDouble());
          });
    }

    assertValues(v.value(), expected);
  }

  @Test
  void aMeanIsWeightedByTheLastStepThatUpdatedIt() {
    Variable v = shared(ON_READ, MEAN, 0);
    step(replica -> v.assign(ownNumber(replica)));

    replicas.stepOnShares(
        SEED,
        List.of(List.of(), List.of(1.0), List.of(1.0, 1.0, 1.0)),
        doing(replica -> v.assignAdd(vector(100))));
    step(replica -> v.value());

    assertValues(v.value(), 111);
    assertThat(v.replicaValues())
        .map(own -> own.value().toDouble())
        .containsExactly(4.0, 108.0, 112.0);
    assertThat(v.replicaValues()).map(ReplicaValue::weight).containsExactly(0.0, 1.0, 3.0);
  }

  @Test
  void withoutAnyWeightAllCountAlike() {
    Variable v = shared(ON_READ, MEAN, 0);

    step(
        replica -> {
          replica.setWeight(0);
          v.assign(ownNumber(replica));
        });

    assertValues(v.value(), 8);
  }

  @ParameterizedTest
  @EnumSource
  void anAssignmentFromOutsideReadsBackExactly(Aggregation aggregation) {
    Variable v = shared(ON_READ, aggregation, 0, 0);
    step(replica -> v.assignAdd(ownNumber(replica)));

    v.assign(vector(0.1, -0.0));
    step(replica -> v.value());

    assertThat(v.value().digest()).isEqualTo(vector(0.1, -0.0).digest());
    assertThat(v.replicaValues()).isEmpty();
  }

  @Test
  void anIntegerSumGoesOnFromAnUpdateFromOutside() {
    Variable v =
        store
            .root()
            .getVariable(
                "v",
                VariableSpec.of(Shape.of())
                    .withDType(DType.INT32)
                    .withSynchronization(ON_READ)
                    .withAggregation(SUM));
    Tensor one = k.constant(1, Shape.of(), DType.INT32);

    step(replica -> v.assignAdd(one));
    v.assignAdd(one);
    step(replica -> v.assignAdd(one));

    assertThat(v.value().toInt()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({"SUM, 26", "MEAN, 8", "ONLY_FIRST_REPLICA, 5"})
  void anotherNumberOfReplicasStartsFromTheAggregate(Aggregation aggregation, double expected) {
    Variable v = shared(ON_READ, aggregation, 0);
    step(replica -> v.assign(ownNumber(replica)));

    try (Replicas two = Replicas.onThreads(store, 2, 1)) {
      two.step(SEED, ROWS, doing(replica -> v.assignAdd(vector(1))));
    }

    assertValues(v.value(), expected);
  }

  @Test
  void withoutAnAggregationOnlyReplicasReadTheirValues() {
    Variable v = shared(ON_READ, Aggregation.NONE, 0, 1);
    step(replica -> v.assignSlice(0, 0, ownNumber(replica)));

    step(replica -> assertValues(v.value(), ownNumber(replica).toDouble(), 1));

    assertThat(v.isInitialized()).isTrue();
    assertThatIllegalStateException()
        .isThrownBy(v::value)
        .withMessageStartingWith(
            "value: variable \"v\" (float64 [2]) is ON_READ with the aggregation NONE");
    assertThatIllegalStateException()
        .isThrownBy(() -> v.assignAdd(vector(1)))
        .withMessageStartingWith("assignAdd: ");
    try (Replicas two = Replicas.onThreads(store, 2, 1)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> two.step(SEED, ROWS, doing(replica -> {})))
          .withMessageContaining("has the values of 3 replicas, and no aggregation");
    }
  }

  @Test
  void aDigestCoversEachValueThatHasNoAggregation() {
    Variable v = shared(ON_READ, Aggregation.NONE, 0);
    step(replica -> v.assign(ownNumber(replica)));
    String before = store.digest();

    step(replica -> v.assignAdd(vector(replica.number() == 2 ? 1 : 0)));

    assertThat(store.digest()).isNotEqualTo(before);
  }

  @Test
  void ownValuesCanBeAssigned() {
    Variable v = shared(ON_READ, MEAN, 0);

    v.assignReplicaValues(
        List.of(
            new ReplicaValue(vector(4), 0),
            new ReplicaValue(vector(8), 3),
            new ReplicaValue(vector(12), 1)));

    assertValues(v.value(), 9);
    step(replica -> assertValues(v.value(), ownNumber(replica).toDouble()));
  }

  @Test
  void ownValuesMustFit() {
    Variable v = shared(ON_READ, MEAN, 5);
    List<ReplicaValue> tooLong = List.of(new ReplicaValue(vector(1, 2), 1));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> v.assignReplicaValues(tooLong))
        .withMessageStartingWith("assignReplicaValues: a value is float64 [2]");
    assertThatIllegalArgumentException().isThrownBy(() -> v.assignReplicaValues(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> new ReplicaValue(vector(1), -1));
    assertThatIllegalStateException()
        .isThrownBy(() -> weight("w", 1, 2).assignReplicaValues(tooLong))
        .withMessageEndingWith("has the synchronization ON_WRITE, expected ON_READ");
    assertValues(v.value(), 5);
  }

  @Test
  void oneThatIsMadeTrainableGetsTheBatchsGradient() {
    Variable v = shared(ON_READ, MEAN, 0);
    v.setTrainable(true);
    step(replica -> v.assign(ownNumber(replica)));

    replicas.step(SEED, ROWS, (replica, share) -> v.value().square());

    assertValues(v.gradient(), 14);
  }
}
