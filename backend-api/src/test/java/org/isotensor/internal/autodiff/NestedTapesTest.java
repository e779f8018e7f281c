package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.junit.jupiter.api.Test;

class NestedTapesTest extends CoreTestBase {
  private final Tensor x = vector(0, 1, 2);

  @Test
  void tapesNestToAnyDepth() {
    double[][] derivativesOfCube = {{0, 3, 12}, {0, 6, 12}, {6, 6, 6}, {0, 0, 0}, {0, 0, 0}};
    List<Tape> tapes = Stream.of(derivativesOfCube).map(unused -> watching(x)).toList();
    Tensor y = x.pow(3);
    for (int order = 0; order < tapes.size(); order++) {
      try (Tape innermost = tapes.get(tapes.size() - 1 - order)) {
        y = innermost.gradient(y.sum(), x);
        assertValues(y, derivativesOfCube[order]);
      }
    }
  }

  @Test
  void aGradientIsAConstantToItsOwnTapeAndAFunctionToAnOuterOne() {
    try (Tape outer = watching(x);
        Tape inner = watching(x)) {
      Tensor loss = inner.gradient(x.square().sum(), x).mul(x).sum();

      assertValues(inner.gradient(loss, x), 0, 2, 4);
      assertValues(outer.gradient(loss, x), 0, 4, 8);
    }
  }

  @Test
  void aPenaltyOnGradientsReachesVariablesThatOnlyTheOuterTapeFollows() {
    Variable w = variable(3, 4, 5);
    try (Tape outer = k.tape()) {
      Tensor weights = w.value();
      Tensor slope;
      try (Tape inner = watching(x)) {
        slope = inner.gradient(x.square().mul(weights).sum(), x);
      }
      outer.backward(slope.square().sum());
    }
    assertValues(w.gradient(), 0, 32, 160);
  }

  @Test
  void anOuterTapeFollowsAGradientThatIsConstant() {
    Variable w = variable(3, 4, 5);
    try (Tape outer = k.tape();
        Tape inner = k.tape()) {
      outer.backward(inner.gradient(w.value().sum(), w).sum());
    }
    assertValues(w.gradient(), 0, 0, 0);
  }

  @Test
  void aLossOfNothingButConstantGradientsIsRefused() {
    Variable w = variable(3, 4, 5);
    try (Tape outer = watching(x);
        Tape inner = watching(x)) {
      Tensor loss = x.pow(3).mul(w.value()).sum();
      Tensor own = inner.gradient(loss, x).square().mul(vector(1, 2, 3)).sum();
      Tensor ofOuter = outer.gradient(loss, x).sum();
      inner.backward(loss);
      Tensor held = w.gradient().sum();

      for (Tensor wrong : List.of(own, ofOuter, held)) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> inner.gradient(wrong, x))
            .withMessageStartingWith("gradient: the loss is made only of gradients")
            .withMessageContaining("Tape outer = k.tape(); Tape inner = k.tape()");
        assertThatIllegalArgumentException()
            .isThrownBy(() -> inner.backward(wrong))
            .withMessageStartingWith("backward: the loss is made only of gradients");
      }
      assertValues(inner.gradient(own.stopGradient(), x), 0, 0, 0);
    }
  }

  @Test
  void aPauseStopsOneTapeOnly() {
    try (Tape outer = watching(x);
        Tape inner = watching(x)) {
      Tensor square;
      try (Tape.Pause unused = inner.pause()) {
        square = x.square();
      }
      Tensor loss = square.mul(x).sum();

      assertValues(inner.gradient(loss, x), 0, 1, 4);
      assertValues(outer.gradient(loss, x), 0, 3, 12);
    }
  }

  @Test
  void tapesCloseInAnyOrder() {
    Tape outer = watching(x);
    try (Tape inner = watching(x)) {
      Tensor square = x.square();
      outer.close();

      assertValues(inner.gradient(square.mul(x).sum(), x), 0, 3, 12);
    }
  }

  @Test
  void anOuterTapeOutlivesTheInnerOneAndItsIntermediates() {
    try (Tape outer = watching(x)) {
      Tensor slope;
      try (Scope scope = k.scope();
          Tape inner = watching(x)) {
        slope = scope.keep(inner.gradient(x.mul(2).exp().sum(), x));
      }
      assertValues(outer.gradient(slope.sum(), x), 4, 4 * Math.exp(2), 4 * Math.exp(4));
    }
  }

  @Test
  void aBackwardPassFreesEachGradientOnceItIsPassedOn() {
    Tensor large = k.constant(1, Shape.of(1000), DType.FLOAT64);
    try (Tape tape = watching(large)) {
      Tensor y = large;
      for (int i = 0; i < 50; i++) {
        try (Scope step = k.scope();
            Tensor before = i == 0 ? y.reshape(-1) : y) {
          y = step.keep(before.neg());
        }
      }
      tape.gradient(y.sum(), large);

      assertThat(k.peakBytes()).isLessThan(5 * 8000);
    }
  }
}
