package org.isotensor.examples.framework;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LayersTest {
  private final Backend k = Backends.open("java");
  private final VariableStore store = VariableStore.create(k, Seed.of(1));

  @AfterEach
  void close() {
    k.close();
  }

  @Test
  void attentionSeesThePastAndNotTheFuture() {
    Layer attention = Layers.causalAttention(store.root(), 4, 2);
    Tensor x = k.randomNormal(Shape.of(1, 3, 4), 0, 1, Seed.of(2));
    Tensor middleChanged = x.add(k.tensor(new float[] {0, 1, 0}, Shape.of(3, 1)));
    Tensor differs =
        attention.apply(x, Pass.INFERENCE).ne(attention.apply(middleChanged, Pass.INFERENCE));
    assertThat(differs.max(0, 2).toBooleanArray()).containsExactly(false, true, true);
  }

  @Test
  void dropoutKeepsTheMeanAndActsOnlyInTraining() {
    Layer dropout = Layers.dropout(store.scope("a"), 0.5);
    Tensor ones = k.constant(1, Shape.of(10_000));
    Pass pass = Pass.training(Seed.of(3));
    Tensor dropped = dropout.apply(ones, pass);
    assertThat(dropped.toFloatArray())
        .containsOnly(0, 2)
        .isNotEqualTo(Layers.dropout(store.scope("b"), 0.5).apply(ones, pass).toFloatArray());
    assertThat(dropped.mean().toFloat()).isCloseTo(1, within(0.05f));
    assertThat(dropout.apply(ones, Pass.INFERENCE).toFloatArray()).containsOnly(1);
  }

  @Test
  void batchNormTrainsOnTheBatchAndInfersByRunningStatistics() {
    Layer norm = Layers.batchNorm(store.root(), 1);
    Tensor x = k.tensor(new float[] {1, 5}, Shape.of(2, 1));
    assertThat(norm.apply(x, Pass.training(Seed.of(3))).toFloatArray())
        .containsExactly(new float[] {-1, 1}, within(1e-5f));
    // The batch has the mean 3 and the unbiased variance 8, and counts for a tenth.
    float deviation = (float) Math.sqrt(1.7);
    assertThat(norm.apply(x, Pass.INFERENCE).toFloatArray())
        .containsExactly(new float[] {0.7f / deviation, 4.7f / deviation}, within(1e-4f));
    assertThat(store.trainableVariables()).containsExactly(store.get("scale"), store.get("bias"));
  }

  @Test
  void adamsFirstStepHasTheSizeOfItsRate() {
    Variable w = store.root().getVariable("w", Shape.of(2), Initializers.zero());
    Optimizer adam = Optimizer.adamW(store, 0.1, 0);
    w.accumulateGradient(k.tensor(new float[] {30, -0.5f}, Shape.of(2)));
    adam.update(1);
    assertThat(w.value().toFloatArray()).containsExactly(new float[] {-0.1f, 0.1f}, within(1e-6f));
    assertThat(w.gradient().toFloatArray()).containsOnly(0);
  }

  @Test
  void adamWTakesTheStepsOfPyTorch() {
    Variable w = store.root().getVariable("w", Shape.of(3), Initializers.one());
    Optimizer adamW = Optimizer.adamW(store, 0.1, 0.5);
    for (int step = 1; step <= 3; step++) {
      w.accumulateGradient(k.tensor(new float[] {step, 2 - step, 1e-8f}, Shape.of(3)));
      adamW.update(step);
    }
    // From torch.optim.AdamW with lr=0.1 and weight_decay=0.5, in float64.
    assertThat(w.value().toFloatArray())
        .containsExactly(new float[] {0.5796326f, 0.7120562f, 0.7147500f}, within(1e-6f));
  }
}
