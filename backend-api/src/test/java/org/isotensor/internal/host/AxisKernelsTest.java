package org.isotensor.internal.host;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.isotensor.internal.host.Fixtures.assertElements;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.line;
import static org.isotensor.internal.host.Fixtures.operand;
import static org.isotensor.internal.host.Fixtures.random;
import static org.isotensor.internal.host.Fixtures.run;
import static org.isotensor.internal.host.Fixtures.shape;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each kernel along an axis to the same operation on one plain line at a time. */
class AxisKernelsTest {
  static Stream<Named<Operand<Object>>> operands() {
    return Stream.of(
            "1x1x1",
            "1x70001x1",
            "3x1025x1",
            "9000x9x1",
            "2x17000x2",
            "2x130x300",
            "2x3x2100",
            "1x2x70000",
            "900x5x17")
        .flatMap(
            dims ->
                Stream.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64)
                    .map(dtype -> Named.of(dtype + " " + dims, random(dtype, shape(dims), 5))));
  }

  @ParameterizedTest
  @MethodSource("operands")
  void sums(Operand<Object> x) {
    assertLines(run(k -> k.sum(x)), x, line -> new double[] {Arrays.stream(line).sum()});
    assertLines(
        run(k -> k.cumsum(x)),
        x,
        line -> {
          for (int i = 1; i < line.length; i++) {
            line[i] += line[i - 1];
          }
          return line;
        });
  }

  @ParameterizedTest
  @MethodSource("operands")
  void orders(Operand<Object> x) {
    assertLines(run(k -> k.argsort(x, false)), x, line -> order(line, 1));
    assertLines(run(k -> k.argsort(x, true)), x, line -> order(line, -1));
    assertLines(
        run(k -> k.argExtreme(Extreme.MIN, x)), x, line -> new double[] {order(line, 1)[0]});
    assertLines(
        run(k -> k.argExtreme(Extreme.MAX, x)), x, line -> new double[] {order(line, -1)[0]});
    assertLines(
        run(k -> k.extreme(Extreme.MIN, x)),
        x,
        line -> new double[] {Arrays.stream(line).min().orElseThrow()});
    assertLines(
        run(k -> k.extreme(Extreme.MAX, x)),
        x,
        line -> new double[] {Arrays.stream(line).max().orElseThrow()});
  }

  @ParameterizedTest
  @MethodSource("operands")
  void selects(Operand<Object> x) {
    int n = (int) x.shape().dim(1);
    assertLines(
        run(k -> k.flip(x)),
        x,
        line -> take(line, IntStream.range(0, n).map(i -> n - 1 - i).toArray()));
    for (long step : new long[] {1, 3, 1500, Long.MAX_VALUE}) {
      int[] taken = IntStream.range(n / 3, n).filter(i -> (i - n / 3) % step == 0).toArray();
      assertLines(
          run(k -> k.slice(x, n / 3, step, resized(x, taken.length))),
          x,
          line -> take(line, taken));
    }
    for (int count : new int[] {2, n + 1}) {
      int[] indices = new SplittableRandom(6).ints(count, 0, n).toArray();
      assertLines(
          run(k -> k.gather(x, indices, resized(x, count))), x, line -> take(line, indices));
    }
  }

  @ParameterizedTest
  @MethodSource("operands")
  void scatters(Operand<Object> x) {
    int n = (int) x.shape().dim(1);
    int[] indices = new SplittableRandom(7).ints(n, 0, n).toArray();
    assertLines(
        run(k -> k.scatterAdd(x, indices, x)),
        x,
        line -> {
          double[] sums = line.clone();
          for (int i = 0; i < n; i++) {
            sums[indices[i]] += line[i];
          }
          return sums;
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void nanIsLargestYetWinsBothExtremesAndZerosTie(DType dtype) {
    Operand<Object> x = line(dtype, 0.0, Double.POSITIVE_INFINITY, NaN, -0.0, -2, NaN);

    assertThat(run(k -> k.argsort(x, false))).isEqualTo(new long[] {4, 0, 3, 1, 2, 5});
    assertThat(run(k -> k.argsort(x, true))).isEqualTo(new long[] {2, 5, 1, 0, 3, 4});
    for (Extreme which : Extreme.values()) {
      assertThat(run(k -> k.argExtreme(which, x))).isEqualTo(new long[] {2});
      assertArrayEquals(new double[] {NaN}, doubles(run(k -> k.extreme(which, x))));
    }
  }

  @Test
  void longSumsStayAccurate() {
    int n = 1_000_000;
    for (Shape shape : List.of(Shape.of(1, n, 1), Shape.of(1, n, 2))) {
      Operand<Object> floats = operand(DType.FLOAT32, shape, i -> 0.1);
      Operand<Object> doubles = operand(DType.FLOAT64, shape, i -> 0.1);
      int last = (int) shape.size() - 1;

      assertThat(((float[]) run(k -> k.sum(floats)))[0]).isCloseTo(1e5f, withinPercentage(1e-5));
      assertThat(((float[]) run(k -> k.cumsum(floats)))[last])
          .isCloseTo(1e5f, withinPercentage(1e-5));
      assertThat(((double[]) run(k -> k.sum(doubles)))[0]).isCloseTo(1e5, withinPercentage(2e-12));
    }
  }

  private static Shape resized(Operand<Object> x, int length) {
    return Shape.of(x.shape().dim(0), length, x.shape().dim(2));
  }

  private static double[] take(double[] line, int[] indices) {
    return Arrays.stream(indices).mapToDouble(i -> line[i]).toArray();
  }

  private static double[] order(double[] line, int direction) {
    return IntStream.range(0, line.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> direction * line[i]))
        .mapToDouble(i -> i)
        .toArray();
  }

  private static void assertLines(Object result, Operand<Object> x, UnaryOperator<double[]> plain) {
    double[] values = doubles(x.handle());
    int n = (int) x.shape().dim(1);
    int inner = (int) x.shape().dim(2);
    double[][] lines = new double[values.length / n][];
    for (int i = 0; i < lines.length; i++) {
      double[] line = new double[n];
      int start = i / inner * n * inner + i % inner;
      Arrays.setAll(line, j -> values[start + j * inner]);
      lines[i] = plain.apply(line);
    }
    int length = lines[0].length;
    assertElements(
        result,
        resized(x, length),
        i -> lines[i / inner / length * inner + i % inner][i / inner % length]);
  }
}
