package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.function.Function;
import org.isotensor.CoreTestBase;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.junit.jupiter.api.Test;

class RecomputationTest extends CoreTestBase {
  private final Tensor x = vector(1, 2, 3);

  @Test
  void aTapeKeepsOnlyTheInputs() {
    int[] calls = {0};
    Function<List<Tensor>, Tensor> deep =
        in -> {
          calls[0]++;
          return in.get(0).tanh().exp().sin().square();
        };
    try (Tape tape = watching(x)) {
      long before = k.liveBytes();
      Tensor y = k.recompute(List.of(x), deep);

      assertThat(k.liveBytes() - before).isEqualTo(3 * Double.BYTES);
      Tensor gradient = tape.gradient(y.sum(), x);
      assertThat(calls[0]).isEqualTo(2);
      assertValues(gradient, tape.gradient(deep.apply(List.of(x)).sum(), x).toDoubleArray());
    }
  }

  @Test
  void withoutATapeItIsJustTheFunction() {
    assertValues(k.recompute(List.of(x), in -> in.get(0).square()), 1, 4, 9);
    k.recompute(List.of(x), in -> in.get(0)).close();
    assertValues(x, 1, 2, 3);
  }

  @Test
  void anInputMayCloseAndMayComeTwice() {
    try (Tape tape = watching(x)) {
      Tensor doubled = x.mul(2);
      Tensor y = k.recompute(List.of(doubled, doubled), in -> in.get(0).mul(in.get(1)));
      doubled.close();

      assertValues(tape.gradient(y.sum(), x), 8, 16, 24);
    }
  }

  @Test
  void gradientsReachCapturedTensorsAndVariablesAsTheyWere() {
    Variable w = variable(4, 5, 6);
    Variable frozen = variable(1, 1, 1);
    frozen.setTrainable(false);
    try (Tape tape = watching(x, frozen)) {
      Tensor captured = x.mul(10);
      Tensor y =
          k.recompute(
              List.of(x),
              in -> in.get(0).mul(w.value()).mul(w.value()).add(captured.mul(frozen.value())));
      w.assign(vector(0, 0, 0));

      List<Tensor> gradients = tape.gradients(y.sum(), List.of(x, w, frozen));

      assertValues(gradients.get(0), 26, 35, 46);
      assertValues(gradients.get(1), 8, 20, 36);
      assertValues(gradients.get(2), 10, 20, 30);
    }
  }

  @Test
  void theSecondCallDrawsTheSameSeedsAndRepeatsNoAssignment() {
    Variable count = variable(0);
    Tensor ones = k.constant(1, Shape.of(64));
    try (Tape tape = watching(ones)) {
      Tensor y =
          k.recompute(
              List.of(ones),
              in -> {
                count.assign(count.value().add(1));
                return in.get(0).mul(k.randomBernoulli(ones.shape(), 0.5));
              });

      assertValues(tape.gradient(y.sum(), ones), y.toDoubleArray());
    }
    assertValues(count.value(), 1);
    assertThat(k.seeds().position()).isEqualTo(1);
  }

  @Test
  void itNestsAndHasHigherDerivatives() {
    Variable w = variable(2, 2, 2);
    try (Tape outer = watching(x);
        Tape inner = watching(x)) {
      Function<List<Tensor>, Tensor> scaledSquare = in -> in.get(0).square().mul(w.value());
      Tensor y = k.recompute(List.of(x), in -> k.recompute(in, scaledSquare).mul(in.get(0)));
      w.assign(vector(7, 7, 7));
      Tensor slope = inner.gradient(y.sum(), x);

      assertValues(slope, 6, 24, 54);
      assertValues(outer.gradient(slope.sum(), x), 12, 24, 36);
      assertValues(outer.gradient(slope.sum(), w), 3, 12, 27);
    }
  }

  @Test
  void theFunctionMayTakeGradientsItself() {
    Variable w = variable(1, 2, 3);
    try (Tape tape = watching(x)) {
      Tensor y =
          k.recompute(
              List.of(x),
              in -> {
                try (Tape own = k.tape()) {
                  return own.gradient(w.value().square().mul(in.get(0)).sum(), w);
                }
              });

      assertValues(tape.gradient(y.sum(), x), 2, 4, 6);
      assertValues(tape.gradient(y.sum(), w), 2, 4, 6);
    }
  }

  @Test
  void aFunctionThatChangesItsMindIsRefused() {
    int[] calls = {0};
    try (Tape tape = watching(x)) {
      Tensor shorter = k.recompute(List.of(x), in -> in.get(0).slice(0, calls[0]++, 3));
      Tensor drawing =
          k.recompute(List.of(x), in -> calls[0]++ == 1 ? x : x.mul(k.seeds().next().hashCode()));

      assertThatIllegalStateException()
          .isThrownBy(() -> tape.gradient(shorter.sum(), x))
          .withMessage(
              "recompute: the function gave float64 [3] on its first call and float64 [1] on a later one");
      assertThatIllegalStateException()
          .isThrownBy(() -> tape.gradient(drawing.sum(), x))
          .withMessageStartingWith("recompute: the function drew a seed more often");
      assertValues(tape.gradient(x.square().sum(), x), 2, 4, 6);
    }
  }
}
