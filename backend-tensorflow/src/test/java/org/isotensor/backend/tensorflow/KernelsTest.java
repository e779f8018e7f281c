package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.isotensor.DType.FLOAT64;

import java.nio.IntBuffer;
import java.util.Arrays;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input on which TensorFlow's own kernels go wrong. */
class KernelsTest {
  @AutoClose private final Backend k = Backends.open("tensorflow");

  @ParameterizedTest
  @CsvSource({"0.782770638873238, 2799.159054348506", "1.0000418212164026, 16777217", "1.41, -8"})
  void float64PowIsAccurateForAnyExponent(double base, double exponent) {
    double expected = StrictMath.pow(base, exponent);

    double[] powers = k.constant(base, Shape.of(16), FLOAT64).pow(exponent).toDoubleArray();

    assertThat(powers[0]).isCloseTo(expected, within(8 * Math.ulp(expected)));
  }

  @Test
  void softmaxDoesNotDropManySmallTerms() {
    float[] logits = new float[8192];
    Arrays.fill(logits, 1, logits.length, -16.646f);
    double total = 1 + (logits.length - 1) * Math.exp(logits[1]);
    Tensor x = k.tensor(logits, Shape.of(logits.length));

    assertThat(x.softmax(0).toDoubleArray()[0]).isCloseTo(1 / total, within(1e-5));
    assertThat(x.logSoftmax(0).toDoubleArray()[0]).isCloseTo(-Math.log(total), within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(ints = {70_000, 1 << 30, Integer.MAX_VALUE})
  void aWindowMayReachFarPastTheImage(int far) {
    Tensor image = k.tensor(new float[] {1, 2, 3, 4}, Shape.of(1, 1, 2, 2));
    Window window = Window.of(2, 2).stride(far);

    assertThat(image.conv2d(image, window.padding(far)).toFloatArray())
        .containsExactly(0, 0, 0, 0, 30, 0, 0, 0, 0);
    assertThat(image.maxPool2d(window).toFloat()).isEqualTo(4);
    assertThat(image.avgPool2d(window).toFloat()).isEqualTo(2.5f);
  }

  @Test
  void aStridedConvolutionFillsAnOutputOfOneColumn() {
    float[] pixels = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    Tensor images = k.tensor(pixels, Shape.of(2, 1, 2, 3));

    Tensor y = images.conv2d(k.constant(1, Shape.of(1, 1, 1, 2)), Window.of(1, 2).stride(1, 2));

    assertThat(y.toFloatArray()).containsExactly(1, 7, 13, 19);
  }

  @Test
  void paddingTimesAnInfiniteWeightIsNaN() {
    Tensor weights = k.constant(Double.POSITIVE_INFINITY, Shape.of(1, 3, 3, 1));

    Tensor y = k.constant(1, Shape.of(2, 3, 5, 6)).conv2d(weights, Window.of(3, 1).padding(1, 0));

    assertThat(y.toFloatArray()[0]).isNaN();
    assertThat(y.toFloatArray()[6]).isInfinite();
  }

  @Test
  void anOpNeverTakesOverItsOperandsMemory() {
    Tensor result = k.constant(3, Shape.of(1024)).neg();

    result.square().close();
    result.scatterAdd(k.tensor(new int[] {0}, Shape.of(1)), k.constant(1, Shape.of(1)), 0).close();

    assertThat(result.toFloatArray()).containsOnly(-3);
  }

  @Test
  void reachesElementsPast2GiB() {
    TensorFlowEngine engine = k.unwrap(TensorFlowEngine.class);
    TfTensor untouched = engine.allocate(DType.INT32, Shape.of(600_000_000));
    long boundary = 1L << 29;
    try {
      engine.write(untouched, boundary - 1, IntBuffer.wrap(new int[] {7, 8}));

      assertThat(engine.elementAt(untouched, boundary - 1)).isEqualTo(7);
      assertThat(engine.elementAt(untouched, boundary)).isEqualTo(8);
    } finally {
      engine.release(untouched);
    }
  }
}
