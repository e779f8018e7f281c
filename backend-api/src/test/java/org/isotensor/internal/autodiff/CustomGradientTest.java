package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.isotensor.CoreTestBase;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

class CustomGradientTest extends CoreTestBase {
  private final Tensor x = vector(1, 2, 3);

  @Test
  void backwardRunsOnceForAllOutputsWithZerosForTheUnused() {
    List<List<double[]>> calls = new ArrayList<>();
    try (Tape tape = watching(x)) {
      List<Tensor> y =
          k.customGradients(
              List.of(x),
              () -> List.of(x.mul(2), x.sum(), x.gt(1), x),
              (gradients, inputs, outputs) -> {
                calls.add(gradients.stream().map(Tensor::toDoubleArray).toList());
                return List.of(gradients.get(0).mul(outputs.get(1)).add(gradients.get(3)));
              });

      assertValues(tape.gradient(y.get(0).add(y.get(3).mul(5)).sum(), x), 11, 11, 11);
    }
    assertThat(calls).hasSize(1);
    assertThat(calls.get(0))
        .containsExactly(
            new double[] {1, 1, 1}, new double[] {0}, new double[3], new double[] {5, 5, 5});
  }

  @Test
  void backwardMayOpenATapeEvenOnOneInputGivenTwice() {
    try (Tape tape = watching(x)) {
      Tensor y =
          k.customGradient(
              List.of(x, x),
              () -> x.square().mul(x),
              (gradient, inputs, output) -> {
                try (Tape own = watching(inputs.get(0), inputs.get(1))) {
                  Tensor again = inputs.get(0).square().mul(inputs.get(1));
                  return own.gradients(List.of(again), inputs, List.of(gradient));
                }
              });

      assertValues(tape.gradient(y.sum(), x), 3, 12, 27);
    }
  }

  @Test
  void forwardMayOpenATapeThatTheOpenOnesDoNotSee() {
    try (Tape tape = watching(x)) {
      Tensor y =
          k.customGradient(
              List.of(x),
              () -> {
                try (Tape own = watching(x)) {
                  return own.gradient(x.pow(3).sum(), x);
                }
              },
              (gradient, inputs, output) -> List.of(gradient));

      assertValues(y, 3, 12, 27);
      assertValues(tape.gradient(y.sum(), x), 1, 1, 1);
    }
  }

  @Test
  void anOuterTapeDifferentiatesBackwardThroughItsInputsAndItsOutput() {
    try (Tape outer = watching(x);
        Tape inner = watching(x)) {
      // Claims y' = x * y, so y'' = y + x * x * y.
      Tensor y =
          k.customGradient(
              List.of(x),
              () -> vector(10, 20, 30),
              (gradient, inputs, output) -> List.of(gradient.mul(inputs.get(0)).mul(output)));

      assertValues(outer.gradient(inner.gradient(y.sum(), x).sum(), x), 20, 100, 300);
    }
  }

  @Test
  void aCallbackThatLeavesAScopeOpenIsNamed() {
    Supplier<List<Tensor>> careless =
        () -> {
          k.scope();
          return List.of(x.neg());
        };
    assertThatIllegalStateException()
        .isThrownBy(() -> k.customGradients(List.of(x), careless, (g, inputs, outputs) -> g))
        .withMessage("customGradients: a callback left a scope open");
  }
}
