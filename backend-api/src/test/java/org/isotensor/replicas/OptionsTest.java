package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.AUTO;
import static org.isotensor.Synchronization.ON_READ;
import static org.isotensor.Synchronization.ON_WRITE;

import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Variable;
import org.isotensor.variables.Reuse;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OptionsTest extends ReplicaTestBase {
  private static final VariableSpec SPEC = VariableSpec.of(Shape.of(2));

  private final VariableScope scope = store.root().withReuse(Reuse.AUTOMATIC);

  @Test
  void theDefaultsAreOnWriteWithoutAggregation() {
    for (Variable v :
        List.of(
            scope.getVariable("a", SPEC),
            scope.getVariable("b", SPEC.withSynchronization(AUTO)),
            variable(1))) {
      assertThat(v.synchronization()).isEqualTo(ON_WRITE);
      assertThat(v.aggregation()).isEqualTo(Aggregation.NONE);
      assertThat(v.isTrainable()).isTrue();
    }
  }

  @Test
  void onReadIsNotTrainableUnlessAsked() {
    assertThat(scope.getVariable("a", SPEC.withSynchronization(ON_READ)).isTrainable()).isFalse();
    assertThat(
            scope
                .getVariable("b", SPEC.withTrainable(true).withSynchronization(ON_READ))
                .isTrainable())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"MEAN, INT32", "MEAN, INT64", "MEAN, BOOL", "SUM, BOOL"})
  void anAggregationMustSuitTheDtype(Aggregation aggregation, DType dtype) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> scope.getVariable("v", SPEC.withAggregation(aggregation).withDType(dtype)))
        .withMessageStartingWith("getVariable: \"v\": ")
        .withMessageContaining("dtype is " + dtype)
        .withMessageEndingWith("for the aggregation " + aggregation);
    assertThat(store.paths()).isEmpty();
  }

  @Test
  void reuseChecksTheOptionsThatAreSet() {
    Variable v = scope.getVariable("v", SPEC.withAggregation(SUM));

    assertThat(scope.getVariable("v", SPEC)).isSameAs(v);
    assertThat(scope.getVariable("v", SPEC.withSynchronization(AUTO).withAggregation(SUM)))
        .isSameAs(v);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scope.getVariable("v", SPEC.withAggregation(MEAN)))
        .withMessage(
            "getVariable: \"v\" is asked for with the aggregation MEAN, but it exists with SUM");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scope.getVariable("v", SPEC.withSynchronization(ON_READ)))
        .withMessageEndingWith("with the synchronization ON_READ, but it exists with ON_WRITE");
  }

  @ParameterizedTest
  @EnumSource
  void withoutReplicasEveryCombinationIsAnOrdinaryVariable(Synchronization synchronization) {
    for (Aggregation aggregation : Aggregation.values()) {
      Variable v =
          scope.getVariable(
              aggregation.name(),
              VariableSpec.of(vector(1))
                  .withSynchronization(synchronization)
                  .withAggregation(aggregation));
      v.assignAdd(vector(2));
      assertValues(v.value(), 3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStepRefusesTheSynchronizationNone(Aggregation aggregation) {
    weight("w", 1);
    Variable v = shared(Synchronization.NONE, aggregation, 1);

    assertThatIllegalStateException()
        .isThrownBy(() -> step(replica -> {}))
        .withMessageStartingWith("step: variable \"v\" (float64 [1]) has the synchronization NONE");

    store.remove(v);
    try (v) {
      v.setTrainable(false);
      assertRefused(replica -> v.value()).hasMessageContaining("has the synchronization NONE");
    }
  }
}
