package org.isotensor.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Corners of the tape that no engine can affect; the test kit has the rest. */
class TapeTest {
  private final Backend k =
      Backends.open("java", BackendOptions.defaults().withMaxBytes(3_500_000));

  @AfterEach
  void close() {
    k.close();
  }

  @Test
  void eachReadOfAVariableHasItsOwnGradient() {
    Variable v = k.createVariable(new float[] {1}, Shape.of());
    try (Tape tape = k.tape()) {
      Tensor first = v.value();
      Tensor loss = first.mul(2).add(v.value().mul(3));
      assertThat(tape.gradients(loss, List.of(first, v)))
          .extracting(Tensor::toFloat)
          .containsExactly(2f, 5f);
    }
  }

  @Test
  void backwardRefusesALossFromAValueThatWasReadTooEarly() {
    Tensor early = k.createVariable(new float[] {1}, Shape.of()).value();
    try (Tape tape = k.tape()) {
      assertThatThrownBy(() -> tape.backward(early.square()))
          .hasMessageContainingAll("backward", "does not follow");
    }
  }

  @Test
  void backwardChangesEveryGradientOrNone() {
    Variable small = k.createVariable(new float[] {1}, Shape.of());
    Variable large = k.createVariable(new float[250_000], Shape.of(250_000));
    try (Tape tape = k.tape()) {
      Tensor loss = small.value().add(large.value().sum());
      tape.backward(loss);
      assertThatThrownBy(() -> tape.backward(loss)).isInstanceOf(MemoryLimitException.class);
      assertThat(small.gradient().toFloat()).isEqualTo(1);
      assertThat(large.gradient().max().toFloat()).isEqualTo(1);
      large.close();
      tape.backward(loss);
      assertThat(small.gradient().toFloat()).isEqualTo(2);
    }
  }

  @Test
  void aScopeThatACallbackLeavesOpenDoesNotBlockTheCallers() {
    try (Scope outer = k.scope()) {
      Tensor x = k.constant(1, Shape.of());
      assertThatThrownBy(
              () ->
                  k.customGradient(
                      List.of(x), () -> k.scope().adopt(x.neg()), (g, in, out) -> List.of(g)))
          .hasMessageContaining("left a scope open");
    }
    assertThat(k.liveTensors()).isZero();
  }

  @Test
  void theGradientOfASliceOfNothingTakesNoMemory() {
    Tensor x = k.constant(1, Shape.of(0, 4_000_000_000L));
    try (Tape tape = k.tape()) {
      tape.watch(x);
      assertThat(tape.gradient(x.slice(1, 0, Long.MAX_VALUE, 2).sum(), x).shape())
          .isEqualTo(x.shape());
    }
  }

  @Test
  void aLargeMatrixIsNotCopiedForEachBatch() {
    Tensor matrix = k.range(0, 256 * 256, 1, DType.FLOAT64).reshape(256, 256);
    Tensor columns =
        k.range(0, 100, 1, DType.FLOAT64).reshape(100, 1, 1).broadcastTo(Shape.of(100, 256, 1));
    try (Tape tape = k.tape()) {
      tape.watch(matrix);
      Tensor product = matrix.matmul(columns);
      Tensor expected = matrix.stopGradient().sumKeepDims(1).mul(columns);
      assertThat(product.eq(expected).min().toBoolean()).isTrue();
      assertThat(tape.gradient(product.sum(), matrix).toDoubleArray()).containsOnly(4950);
    }
  }
}
