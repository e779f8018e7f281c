package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.junit.jupiter.api.Test;

class UpstreamGradientTest extends CoreTestBase {
  private final Tensor x = vector(1, 2, 3);

  @Test
  void anUpstreamGradientWeighsTheOutput() {
    try (Tape tape = watching(x)) {
      Tensor upstream = vector(1, 0, -1);

      assertValues(tape.gradient(x.square(), x, upstream), 2, 0, -6);
      assertValues(tape.gradient(x, x, upstream), 1, 0, -1);
      assertValues(upstream, 1, 0, -1);
    }
  }

  @Test
  void theEffectsOfSeveralOutputsAddUp() {
    try (Tape tape = watching(x)) {
      Tensor square = x.square();
      List<Tensor> outputs = List.of(square, square.sum(), square, vector(7));
      List<Tensor> upstream =
          List.of(vector(1, 0, 0), x.scalarLike(10), vector(0, 0, 1), vector(1));

      List<Tensor> gradients = tape.gradients(outputs, List.of(x, square), upstream);

      assertValues(gradients.get(0), 22, 40, 66);
      assertValues(gradients.get(1), 11, 10, 11);
    }
  }

  @Test
  void backwardTakesOneToo() {
    Variable w = variable(1, 2, 3);
    try (Tape tape = k.tape()) {
      tape.backward(w.value().square(), vector(1, 0, -1));
    }
    assertValues(w.gradient(), 2, 0, -6);
  }

  @Test
  void differentiatingForTheUpstreamGradientGivesAJacobianVectorProduct() {
    Tensor upstream = vector(0, 0, 0);
    try (Tape outer = watching(upstream);
        Tape inner = watching(x)) {
      Tensor pulledBack = inner.gradient(x.square().cumsum(0), x, upstream);

      assertValues(outer.gradient(pulledBack, upstream, vector(1, 1, 0)), 2, 6, 6);
    }
  }

  @Test
  void anUpstreamGradientMustMatchItsOutput() {
    try (Tape tape = watching(x)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tape.gradient(x, x, vector(1)))
          .withMessage("gradient: the shape of upstream is [1], expected [3], that of its output");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tape.backward(x, x.cast(DType.FLOAT32)))
          .withMessageStartingWith("backward: the dtype of upstream is float32");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tape.gradients(List.of(x, x), List.of(x), List.of(x)))
          .withMessageStartingWith("gradient: the number of upstream gradients is 1, expected 2");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tape.gradient(x.gt(0), x, x.gt(0)))
          .withMessageStartingWith("gradient: the dtype of output is bool");
      assertThatThrownBy(() -> tape.gradient(x, x, null))
          .isInstanceOf(NullPointerException.class)
          .hasMessage("gradient: upstream is null");
    }
  }
}
