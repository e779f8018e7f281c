package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowDTypesTest extends ReplicaTestBase {
  private static final List<Integer> THREE_ROWS = List.of(0, 1, 2);

  /** Replica 0 gives a number to which 1 is too little to add in 16 bits, and the others give 1. */
  @ParameterizedTest
  @CsvSource({"FLOAT16, 2048, 683.5", "BFLOAT16, 256, 86"})
  void sixteenBitsAreSummedInFloat32AndRoundedOnce(DType dtype, double large, double mean) {
    VariableSpec spec = VariableSpec.of(k.constant(0, Shape.of(), dtype));
    VariableScope root = store.root();
    Variable w = root.getVariable("w", spec);
    Variable common = root.getVariable("common", spec.withAggregation(Aggregation.MEAN));
    Variable own =
        root.getVariable(
            "own",
            spec.withSynchronization(Synchronization.ON_READ).withAggregation(Aggregation.SUM));

    replicas.step(
        SEED,
        THREE_ROWS,
        (replica, share) -> {
          Tensor term = k.constant(replica.number() == 0 ? large : 1, Shape.of(), dtype);
          common.assign(term);
          own.assign(term);
          return w.value().mul(term);
        });

    assertThat(List.of(w.gradient(), common.value(), own.value()))
        .allMatch(x -> x.dtype() == dtype)
        .map(Tensor::toDouble)
        .containsExactly(mean, mean, large + 2);
  }

  @Test
  void aWeightDoesNotMakeAFloat16GradientOverflow() {
    Variable w = store.root().getVariable("w", k.constant(1, Shape.of(), DType.FLOAT16));

    replicas.step(
        SEED,
        THREE_ROWS,
        (replica, share) -> {
          replica.setWeight(4096);
          return w.value().mul(1024);
        });

    assertValues(w.gradient(), 1024);
  }
}
