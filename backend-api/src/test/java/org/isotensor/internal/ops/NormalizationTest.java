package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.isotensor.BatchNorm;
import org.isotensor.CoreTestBase;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

/** What the kit does not see of the normalizations and the losses: memory, bits and messages. */
class NormalizationTest extends CoreTestBase {
  private static final CrossEntropyOptions DEFAULTS = CrossEntropyOptions.defaults();

  @Test
  void aTapeKeepsTwoNumbersForEachSet() {
    Tensor x = floats(8, 6, 6);
    Tensor six = floats(6);

    assertThat(floatsKept(x, in -> in.layerNorm(six, six, 1e-5))).isEqualTo(2 * 8 * 6);
    assertThat(floatsKept(x, in -> in.rmsNorm(six, 1e-5))).isEqualTo(2 * 8 * 6);
    assertThat(floatsKept(x, in -> in.groupNorm(3, six, six, 1e-5))).isEqualTo(2 * 8 * 3);
    assertThat(floatsKept(x, in -> in.batchNorm(six, six, 1e-5).output())).isEqualTo(2 * 6);
    assertThat(floatsKept(x, in -> in.batchNorm(six, six, six, six, 1e-5))).isZero();
  }

  @Test
  void aTapeKeepsNoSecondTensorOfLogits() {
    Tensor logits = floats(8, 100, 2);
    Tensor labels = k.constant(3, Shape.of(8, 2), DType.INT32);

    // One number is the divisor of the mean.
    assertThat(floatsKept(logits, x -> x.crossEntropy(labels))).isLessThanOrEqualTo(1);
    assertThat(floatsKept(logits, x -> x.neg().softmax(1))).isEqualTo(logits.shape().size());
  }

  @Test
  void aSetHasTheSameBitsAloneAndAmongOthers() {
    // Its neighbours need the second pass, and the wide one.
    Tensor offsets = k.tensor(new float[] {3, 0, 1e4f}, Shape.of(3, 1));
    Tensor x = floats(5, 3, 37).add(offsets);
    Tensor row = floats(37);
    Tensor channels = floats(3);

    for (int i = 0; i < 3; i++) {
      Tensor alone = x.slice(1, i, i + 1);
      Tensor own = channels.slice(0, i, i + 1);
      assertThat(alone.layerNorm(row, row, 1e-5).toFloatArray())
          .isEqualTo(x.layerNorm(row, row, 1e-5).slice(1, i, i + 1).toFloatArray());
      assertThat(alone.batchNorm(own, own, 1e-5).output().toFloatArray())
          .isEqualTo(
              x.batchNorm(channels, channels, 1e-5).output().slice(1, i, i + 1).toFloatArray());
    }
  }

  @Test
  void aBatchNormClosesItsThreeTensors() {
    Tensor x = floats(2, 3);
    Tensor three = floats(3);
    long before = k.liveTensors();

    try (BatchNorm batch = x.batchNorm(three, three, 0)) {
      assertThat(k.liveTensors()).isEqualTo(before + 3);
      assertThat(batch.mean().shape()).isEqualTo(three.shape());
    }

    assertThat(k.liveTensors()).isEqualTo(before);
  }

  @Test
  void refusalsNameTheirCause() {
    Tensor x = floats(2, 3, 4);
    Tensor three = floats(3);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.groupNorm(2, three, three, 0))
        .withMessage("groupNorm: groups is 2, expected a divisor of the 3 channels of [2, 3, 4]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.rmsNorm(three, 0))
        .withMessage("rmsNorm: the shape of scale is [3], expected [4], for axis 2 of [2, 3, 4]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.batchNorm(three, three.cast(DType.FLOAT64), 0))
        .withMessageStartingWith("batchNorm: the dtype of bias is float64");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.crossEntropy(k.constant(0, Shape.of(2, 3), DType.INT32)))
        .withMessageContainingAll("crossEntropy: the shape of targets", "withClassAxis");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.crossEntropy(k.constant(-1, Shape.of(2, 4), DType.INT64)))
        .withMessage(
            "crossEntropy: element 0 of targets is -1, expected a class from 0 to 2, or the ignored label -100");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.crossEntropy(x.gt(0)))
        .withMessageStartingWith("crossEntropy: the dtype of targets is bool");
    assertThatNullPointerException()
        .isThrownBy(() -> x.crossEntropy(x, null))
        .withMessage("crossEntropy: options is null");
  }

  @Test
  void optionsAreValuesAndRefuseBadNumbers() {
    double[] weights = {1, 2};
    CrossEntropyOptions weighted = DEFAULTS.withClassWeights(weights);
    weights[0] = 5;

    assertThat(weighted)
        .isEqualTo(DEFAULTS.withClassWeights(1, 2))
        .hasSameHashCodeAs(DEFAULTS.withClassWeights(1, 2))
        .isNotEqualTo(DEFAULTS);
    assertThat(weighted.withClassWeights()).isEqualTo(DEFAULTS);
    for (double bad : List.of(-0.1, Double.NaN, Double.POSITIVE_INFINITY)) {
      assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withSmoothing(bad));
      assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withClassWeights(1, bad));
    }
  }

  /** Returns how many floats a tape holds after all that a function made is closed. */
  private long floatsKept(Tensor x, UnaryOperator<Tensor> function) {
    long before = k.liveBytes();
    try (Tape unused = watching(x)) {
      try (Scope inner = k.scope()) {
        function.apply(x).close();
      }
      return (k.liveBytes() - before) / Float.BYTES;
    }
  }

  private Tensor floats(long... dims) {
    Shape shape = Shape.of(dims);
    double[] values = new Random(shape.size()).doubles(shape.size(), -1, 1).toArray();
    return k.tensor(values, shape).cast(DType.FLOAT32);
  }
}
