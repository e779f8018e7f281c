package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.CoreTestBase;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;

/** A view may be copied at any time, even by a collection, so that must change no gradient. */
class CopiedViewsTest extends CoreTestBase {
  @Test
  void aSecondDerivativeHasTheSameBitsWhetherOrNotAViewWasCopied() {
    assertThat(gradientOfPenalty(true)).containsExactly(gradientOfPenalty(false));
  }

  private float[] gradientOfPenalty(boolean copiesTheView) {
    Tensor weights = k.randomNormal(Shape.of(16, 16), 0, 0.3, Seed.of(1));
    Tensor x = k.randomNormal(Shape.of(16, 3), 0, 1, Seed.of(2));
    try (Tape outer = watching(weights);
        Tape inner = watching(weights, x)) {
      Tensor view = weights.transpose();
      if (copiesTheView) {
        view.withHandle(Object.class, handle -> handle);
      }
      Tensor state = x;
      for (int step = 0; step < 4; step++) {
        state = view.matmul(state).tanh();
      }
      List<Tensor> slopes = inner.gradients(state.sum(), List.of(weights, x));
      Tensor penalty = slopes.get(0).square().sum().add(slopes.get(1).square().sum());
      return outer.gradient(penalty, weights).toFloatArray();
    }
  }
}
