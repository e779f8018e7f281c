package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.ONLY_FIRST_REPLICA;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.AUTO;
import static org.isotensor.Synchronization.ON_WRITE;

import java.util.Map;
import java.util.function.Consumer;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The replicas' weights are 2, 1 and 1. */
class OnWriteTest extends ReplicaTestBase {
  @ParameterizedTest
  @CsvSource({"SUM, 24", "MEAN, 7", "ONLY_FIRST_REPLICA, 4"})
  void assignedValuesAreAggregated(Aggregation aggregation, double expected) {
    Variable v = shared(ON_WRITE, aggregation, 100);

    step(replica -> v.assign(ownNumber(replica)));

    assertValues(v.value(), expected);
  }

  @ParameterizedTest
  @CsvSource({"SUM, 148, 24", "MEAN, 114, 7", "ONLY_FIRST_REPLICA, 108, 4"})
  void changesAreAggregatedAndAddedOnce(Aggregation aggregation, double first, double second) {
    Variable v = shared(AUTO, aggregation, 100, 0);
    Tensor earlier = v.value();

    step(
        replica -> {
          assertValues(v.value(), 100, 0);
          v.assignAdd(ownNumber(replica));
          v.scatterAdd(k.tensor(new int[] {0}, Shape.of(1)), ownNumber(replica), 0);
        });

    assertValues(v.value(), first, second);
    assertValues(earlier, 100, 0);
  }

  @Test
  void anAssignmentReplacesEarlierChangesAndLaterOnesAddToIt() {
    Variable v = shared(ON_WRITE, SUM, 100);

    step(
        replica -> {
          v.assignAdd(vector(1000));
          v.assign(ownNumber(replica));
          v.assignAdd(vector(1));
        });

    assertValues(v.value(), 27);
  }

  @Test
  void aMeanIsOverTheReplicasThatUpdatedTheVariable() {
    Variable v = shared(ON_WRITE, MEAN, 100);

    step(
        replica -> {
          if (replica.number() > 0) {
            v.assign(ownNumber(replica));
          }
        });

    assertValues(v.value(), 10);
  }

  @Test
  void aReplicaWithoutWeightCountsInASumAndNotInAMean() {
    Variable mean = shared(ON_WRITE, MEAN, 100);
    Variable sum = store.root().getVariable("sum", VariableSpec.of(vector(0)).withAggregation(SUM));

    step(
        replica -> {
          replica.setWeight(0);
          mean.assign(vector(Double.NaN));
          sum.assignAdd(vector(1));
        });

    assertValues(mean.value(), 100);
    assertValues(sum.value(), 3);
  }

  @Test
  void integersAreSummedExactlyAndBoolsComeFromTheFirstReplica() {
    VariableSpec scalar = VariableSpec.of(Shape.of());
    Variable count =
        store.root().getVariable("count", scalar.withDType(DType.INT64).withAggregation(SUM));
    Variable flag =
        store
            .root()
            .getVariable("flag", scalar.withDType(DType.BOOL).withAggregation(ONLY_FIRST_REPLICA));

    step(
        replica -> {
          count.assignAdd(k.constant((1L << 60) + 1, Shape.of(), DType.INT64));
          flag.assign(k.constant(replica.number() == 0 ? 1 : 0, Shape.of(), DType.BOOL));
        });

    assertThat(count.value().toLong()).isEqualTo(3 * (1L << 60) + 3);
    assertThat(flag.value().toBoolean()).isTrue();
  }

  @Test
  void aSliceMayComeFromTheFirstReplica() {
    Variable v = shared(ON_WRITE, ONLY_FIRST_REPLICA, 1, 2, 3);

    step(replica -> v.assignSlice(0, replica.number(), ownNumber(replica)));

    assertValues(v.value(), 4, 2, 3);
  }

  @Test
  void slicesCannotBeSummed() {
    Variable v = shared(ON_WRITE, SUM, 1, 2);

    assertRefused(replica -> v.assignSlice(0, 0, vector(1)))
        .hasMessageStartingWith("assignSlice: the SUM of whole values of variable \"v\"");
  }

  @Test
  void withoutAnAggregationEveryUpdateIsRefused() {
    Variable v = weight("w", 1);
    Tensor index = k.tensor(new int[] {0}, Shape.of(1));

    Map.<String, Consumer<Replica>>of(
            "assign", replica -> v.assign(vector(2)),
            "assignAdd", replica -> v.assignAdd(vector(2)),
            "assignSlice", replica -> v.assignSlice(0, 0, vector(2)),
            "scatterAdd", replica -> v.scatterAdd(index, vector(2), 0))
        .forEach(
            (op, update) ->
                assertRefused(update)
                    .hasMessageStartingWith(
                        op + ": variable \"w\" (float64 [1]) has the aggregation NONE")
                    .hasMessageContaining("withAggregation"));
  }

  @Test
  void aReplicaCannotReadWhatItHasUpdated() {
    Variable v = shared(ON_WRITE, SUM, 1);

    assertRefused(
            replica -> {
              v.assignAdd(vector(1));
              v.value();
            })
        .hasMessageContaining("read it before the update, or give it the synchronization ON_READ");
    assertValues(v.value(), 1);
  }

  @Test
  void anUpdateThatWasRefusedDoesNotCount() {
    Variable v = shared(ON_WRITE, SUM, 5);

    step(
        replica -> {
          assertThatIllegalArgumentException().isThrownBy(() -> v.assignAdd(vector(1, 2)));
          assertThatIllegalArgumentException().isThrownBy(() -> v.assign(vector(1, 2)));
          assertValues(v.value(), 5);
        });

    assertValues(v.value(), 5);
  }

  @Test
  void replicasMayNotDifferInHowTheyUpdate() {
    Variable w = weight("w", 1);
    Variable v = shared(ON_WRITE, SUM, 5);
    ReplicaFunction<Double> mixed =
        (replica, share) -> {
          Consumer<Tensor> update = replica.number() == 0 ? v::assign : v::assignAdd;
          update.accept(vector(1));
          return w.value();
        };

    assertThatIllegalStateException()
        .isThrownBy(() -> replicas.step(SEED, ROWS, mixed))
        .withMessageStartingWith("step: some replicas assigned variable \"v\"");

    assertValues(v.value(), 5);
    assertValues(w.gradient(), 0);
  }
}
