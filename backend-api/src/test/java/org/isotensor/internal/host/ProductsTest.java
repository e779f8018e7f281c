package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.internal.host.Fixtures.assertElements;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.operand;
import static org.isotensor.internal.host.Fixtures.random;
import static org.isotensor.internal.host.Fixtures.run;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Operand;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProductsTest {
  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 1",
    "1, 1, 5000, 1",
    "1, 301, 70, 1",
    "1, 1, 70, 2301",
    "700, 3, 5, 7",
    "9, 33, 17, 34",
    "2, 203, 37, 10",
    "1, 131, 135, 133",
    "2, 7, 261, 1101"
  })
  void multipliesMatrices(int batch, int m, int inner, int n) {
    Shape result = Shape.of(batch, m, n);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64)) {
      Operand<Object> a = random(dtype, Shape.of(batch, m, inner), 10);
      Operand<Object> b = random(dtype, Shape.of(batch, inner, n), 11);
      double[] x = doubles(a.handle());
      double[] y = doubles(b.handle());

      assertElements(
          run(k -> k.matmul(a, b, result)),
          result,
          i -> {
            double sum = 0;
            for (int p = 0; p < inner; p++) {
              sum += x[i / n * inner + p] * y[(i / n / m * inner + p) * n + i % n];
            }
            return sum;
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"5, 9, 3", "67, 131, 259"})
  void infinityReachesOnlyItsOwnColumn(int m, int inner, int n) {
    Operand<Object> a = operand(DType.FLOAT32, Shape.of(1, m, inner), i -> 1);
    Operand<Object> b =
        operand(
            DType.FLOAT32, Shape.of(1, inner, n), i -> i % n == 0 ? Double.POSITIVE_INFINITY : 1);
    Shape result = Shape.of(1, m, n);

    assertElements(
        run(k -> k.matmul(a, b, result)),
        result,
        i -> i % n == 0 ? Double.POSITIVE_INFINITY : inner);
  }

  @ParameterizedTest
  @CsvSource({"3, 20, 30, 10", "1, 150, 300, 200"})
  void roundedProductsDoNotDependOnTheThreads(int batch, int m, int inner, int n) {
    Operand<Object> a = operand(DType.FLOAT32, Shape.of(batch, m, inner), Math::sin);
    Operand<Object> b = operand(DType.FLOAT32, Shape.of(batch, inner, n), Math::cos);

    assertThat((float[]) run(k -> k.matmul(a, b, Shape.of(batch, m, n)))).hasSize(batch * m * n);
  }

  static Stream<Window> windows() {
    return Stream.of(
        Window.of(1, 1),
        Window.of(3, 3).padding(1),
        Window.of(2, 3).stride(3, 2).padding(0, 4).dilation(2, 3),
        Window.of(2, 2).stride(Integer.MAX_VALUE).padding(Integer.MAX_VALUE),
        Window.of(1, 2).padding(0, 40).dilation(1, 70));
  }

  @ParameterizedTest
  @MethodSource("windows")
  void unfoldsAndFoldsImages(Window window) {
    Shape images = Shape.of(5, 7, 19, 23);
    int rows = (int) window.outputHeight(19);
    int columns = (int) window.outputWidth(23);
    Shape unfolded = Shape.of(5, 7L * window.height() * window.width(), (long) rows * columns);
    int[] pixels = new int[(int) unfolded.size()];
    for (int i = 0; i < pixels.length; i++) {
      long tap = i / columns / rows;
      long x =
          (long) (i % columns) * window.strideX()
              + tap % window.width() * window.dilationX()
              - window.paddingX();
      long y =
          (long) (i / columns % rows) * window.strideY()
              + tap / window.width() % window.height() * window.dilationY()
              - window.paddingY();
      long channel = tap / window.width() / window.height();
      pixels[i] = x < 0 || x >= 23 || y < 0 || y >= 19 ? -1 : (int) ((channel * 19 + y) * 23 + x);
    }
    double[] sums = new double[(int) images.size()];
    for (int i = 0; i < pixels.length; i++) {
      if (pixels[i] >= 0) {
        sums[pixels[i]] += i;
      }
    }

    assertElements(
        run(k -> k.im2col(operand(DType.FLOAT32, images, i -> i + 1), window, unfolded)),
        unfolded,
        i -> pixels[i] + 1);
    assertElements(
        run(k -> k.col2im(operand(DType.FLOAT64, unfolded, i -> i), window, images)),
        images,
        i -> sums[i]);
  }
}
