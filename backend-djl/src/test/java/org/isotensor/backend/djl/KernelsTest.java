package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.IntBuffer;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input on which PyTorch's own kernels go wrong. */
class KernelsTest {
  @AutoClose private final Backend k = Backends.open("djl");

  @ParameterizedTest
  @CsvSource({"FLOAT32, 3e38", "FLOAT64, 1.7e308"})
  void aRemainderExistsWhereTheQuotientOverflows(DType dtype, double huge) {
    Tensor x = k.constant(huge, Shape.of(64), dtype);

    assertThat(x.mod(0.25).toDoubleArray()).containsOnly(0);
    assertThat(x.floorDiv(0.25).toDoubleArray()).containsOnly(Double.POSITIVE_INFINITY);
  }

  @ParameterizedTest
  @CsvSource({"1024, 1", "4096, 1", "128, 3", "1024, 3"})
  void softmaxDoesNotDriftOnALongAxis(int length, int inner) {
    float small = -16.646f;
    Tensor first = k.range(0, length, 1, DType.INT32).eq(0).reshape(length, 1);
    Tensor x = first.where(0.0, k.constant(small, Shape.of(length, inner)));
    double logTotal = Math.log1p((length - 1) * Math.exp(small));

    assertThat(Math.log(x.softmax(0).toDoubleArray()[0])).isCloseTo(-logTotal, within(1e-5));
    assertThat(x.logSoftmax(0).toDoubleArray()[0]).isCloseTo(-logTotal, within(1e-5));
  }

  @Test
  void aConvolutionMultipliesItsPaddingToo() {
    Tensor images = k.constant(1, Shape.of(2, 3, 5, 6));
    Tensor infinite = k.constant(Double.POSITIVE_INFINITY, Shape.of(1, 3, 3, 3));

    assertThat(images.conv2d(infinite, 1, 1, 1).toFloatArray()[0]).isNaN();
  }

  @Test
  void reachesElementsPast2GiB() {
    DjlEngine engine = k.unwrap(DjlEngine.class);
    DjlTensor untouched = engine.allocate(DType.INT32, Shape.of(600_000_000));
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
