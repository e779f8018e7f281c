package org.isotensor.internal.host;

import static java.lang.Double.NEGATIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.line;
import static org.isotensor.internal.host.Fixtures.operand;
import static org.isotensor.internal.host.Fixtures.run;
import static org.isotensor.internal.host.Fixtures.shape;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds sums and softmax, in every layout, to the bits that docs/arithmetic.md describes. */
class FixedOrderTest {
  static Stream<Named<Operand<Object>>> operands() {
    SplittableRandom random = new SplittableRandom(3);
    return Stream.of(
            "3x1x1",
            "5000x9x1",
            "3x16x1",
            "3x9x1",
            "3x17x1",
            "3x64x1",
            "3x65x1",
            "127x8x4",
            "128x8x4",
            "128x11x3",
            "3x20000x1",
            "700x100x1",
            "3x256x1",
            "3x257x1",
            "9x4097x1",
            "2x65536x1",
            "2x65537x1",
            "1x270000x1",
            "3000x5x3",
            "2x256x7",
            "2x257x8",
            "1x66000x2",
            "1x300x1025",
            "2x3x2048",
            "2x7x2049",
            "1x2x70000")
        .flatMap(
            dims ->
                Stream.of(DType.FLOAT32, DType.FLOAT64)
                    .map(
                        dtype ->
                            Named.of(
                                dtype + " " + dims,
                                operand(dtype, shape(dims), i -> random.nextDouble(-9, 9)))));
  }

  @ParameterizedTest
  @MethodSource("operands")
  void sumsFoldBlocksInHalf(Operand<Object> x) {
    double[] values = doubles(x.handle());
    int n = (int) x.shape().dim(1);
    int inner = (int) x.shape().dim(2);
    double[] expected = new double[values.length / n];
    for (int i = 0; i < expected.length; i++) {
      int start = i / inner * n * inner + i % inner;
      double[] line = new double[n];
      Arrays.setAll(line, j -> values[start + j * inner]);
      expected[i] = documentedSum(line, x.dtype());
    }

    assertArrayEquals(expected, doubles(run(k -> k.sum(x))));
  }

  @ParameterizedTest
  @MethodSource("operands")
  void softmaxHasTheBitsOfItsComposition(Operand<Object> x) {
    Shape whole = x.shape();
    Shape kept = Shape.of(whole.dim(0), 1, whole.dim(2));
    Operand<Object> maxima = new Operand<>(run(k -> k.extreme(Extreme.MAX, x)), x.dtype(), kept);
    Operand<Object> shifted = like(x, run(k -> k.binary(BinaryOp.SUB, x, maxima, whole)));
    Operand<Object> powers = like(x, run(k -> k.unary(UnaryOp.EXP, shifted)));
    Operand<Object> sums = like(maxima, run(k -> k.sum(powers)));
    Operand<Object> logs = like(maxima, run(k -> k.unary(UnaryOp.LOG, sums)));

    assertArrayEquals(
        doubles(run(k -> k.binary(BinaryOp.DIV, powers, sums, whole))),
        doubles(run(k -> k.softmax(x))));
    assertArrayEquals(
        doubles(run(k -> k.binary(BinaryOp.SUB, shifted, logs, whole))),
        doubles(run(k -> k.logSoftmax(x))));
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void appendedMaskedEntriesChangeNoBit(DType dtype) {
    for (int n : new int[] {3, 16, 100, 256, 1000}) {
      double[] row = new SplittableRandom(n).doubles(n, -9, 9).toArray();
      double[] alone = doubles(run(k -> k.softmax(line(dtype, row))));
      for (int added : new int[] {1, 200, 70_000}) {
        double[] masked = Arrays.copyOf(row, n + added);
        Arrays.fill(masked, n, n + added, NEGATIVE_INFINITY);

        assertArrayEquals(
            Arrays.copyOf(alone, n + added), doubles(run(k -> k.softmax(line(dtype, masked)))));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void zerosHaveOneSignInEveryLayout(DType dtype) {
    for (String dims : new String[] {"1x2x1", "1x256x1", "1x2x3", "1x256x3", "200x2x3"}) {
      Shape shape = shape(dims);
      Operand<Object> negative = operand(dtype, shape, i -> -0.0);
      Operand<Object> rising = operand(dtype, shape, i -> i < shape.dim(2) ? -0.0 : 0);
      Operand<Object> falling = operand(dtype, shape, i -> i < shape.dim(2) ? 0 : -0.0);

      assertThat(Math.copySign(1, doubles(run(k -> k.sum(negative)))[0])).isEqualTo(1);
      assertThat(sign(Extreme.MAX, negative)).isEqualTo(-1);
      assertThat(sign(Extreme.MAX, rising)).isEqualTo(1);
      assertThat(sign(Extreme.MIN, falling)).isEqualTo(-1);
    }
  }

  private static double sign(Extreme which, Operand<Object> x) {
    return Math.copySign(1, doubles(run(k -> k.extreme(which, x)))[0]);
  }

  private static Operand<Object> like(Operand<Object> model, Object array) {
    return new Operand<>(array, model.dtype(), model.shape());
  }

  /** A double sum of two floats, rounded to float, is their float sum. */
  private static double documentedSum(double[] terms, DType dtype) {
    double[] sums = new double[(terms.length + 255) / 256];
    for (int b = 0; b < sums.length; b++) {
      double[] block = Arrays.copyOfRange(terms, 256 * b, 256 * b + 256);
      for (int half = 128; half > 0; half /= 2) {
        for (int i = 0; i < half; i++) {
          double sum = block[i] + block[i + half];
          block[i] = dtype == DType.FLOAT32 ? (float) sum : sum;
        }
      }
      sums[b] = block[0];
    }
    return sums.length == 1 ? sums[0] + 0 : documentedSum(sums, dtype);
  }
}
