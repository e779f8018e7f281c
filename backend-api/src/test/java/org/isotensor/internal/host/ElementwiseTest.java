package org.isotensor.internal.host;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.internal.host.Fixtures.assertElements;
import static org.isotensor.internal.host.Fixtures.broadcastOffset;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.line;
import static org.isotensor.internal.host.Fixtures.random;
import static org.isotensor.internal.host.Fixtures.run;
import static org.isotensor.internal.host.Fixtures.shape;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ElementwiseTest {
  @ParameterizedTest
  @CsvSource({
    "70001, 70001, 70001",
    "70001, 1, 70001",
    "1x1, 3x2049, 3x2049",
    "301x257, 1x257, 301x257",
    "301x1, 301x257, 301x257",
    "3x1, 1x66000, 3x66000",
    "66000x1, 1x2, 66000x2",
    "7x3001x3, 7x1x3, 7x3001x3",
    "5x1x7x1x3x1, 1x6x1x11x1x13, 5x6x7x11x3x13"
  })
  void broadcastsAcrossTilesAndThreads(String left, String right, String both) {
    Shape result = shape(both);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64)) {
      Operand<Object> a = random(dtype, shape(left), 1);
      Operand<Object> b = random(dtype, shape(right), 2);
      Operand<Object> mask = random(DType.BOOL, shape(right), 3);
      IntToDoubleFunction x = spread(a, result);
      IntToDoubleFunction y = spread(b, result);
      IntToDoubleFunction chosen = spread(mask, result);

      assertElements(run(k -> k.broadcast(b, result)), result, y);
      assertElements(
          run(k -> k.binary(BinaryOp.SUB, a, b, result)),
          result,
          i -> x.applyAsDouble(i) - y.applyAsDouble(i));
      assertElements(
          run(k -> k.compare(Comparison.LE, a, b, result)),
          result,
          i -> x.applyAsDouble(i) <= y.applyAsDouble(i) ? 1 : 0);
      assertElements(
          run(k -> k.where(mask, a, b, result)),
          result,
          i -> (chosen.applyAsDouble(i) == 1 ? x : y).applyAsDouble(i));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM"})
  void aScalarOnEitherSideActsAsATensorFullOfIt(BinaryOp op) {
    double[] values = {-3, -0.0, 0, 0.1, Double.POSITIVE_INFINITY, NaN};
    Operand<Object> x = line(DType.FLOAT32, values);
    Shape shape = x.shape();
    for (double value : values) {
      Operand<Object> scalar = line(DType.FLOAT32, value);
      Operand<Object> full = Fixtures.operand(DType.FLOAT32, shape, i -> value);

      assertArrayEquals(
          doubles(run(k -> k.binary(op, x, full, shape))),
          doubles(run(k -> k.binary(op, x, scalar, shape))));
      assertArrayEquals(
          doubles(run(k -> k.binary(op, full, x, shape))),
          doubles(run(k -> k.binary(op, scalar, x, shape))));
    }
  }

  @ParameterizedTest
  @MethodSource("wideDTypes")
  void castsToEveryWideDtype(DType from) {
    Operand<Object> x = random(from, Shape.of(70001), 4);
    double[] values = doubles(x.handle());
    for (DType to : wideDTypes()) {
      assertElements(
          run(k -> k.cast(x, to)),
          x.shape(),
          i -> to == DType.BOOL && values[i] != 0 ? 1 : values[i]);
    }
  }

  static List<DType> wideDTypes() {
    return Stream.of(DType.values()).filter(dtype -> !ElementType.of(dtype).isNarrow()).toList();
  }

  @Test
  void castsRoundOnceAndSaturate() {
    // Through a double, this would round to a tie and then down.
    long[] justAboveTie = {(1L << 60) + (1L << 36) + 1};
    Operand<Object> integer = new Operand<>(justAboveTie, DType.INT64, Shape.of(1));
    Operand<Object> floats = line(DType.FLOAT32, NaN, 3e9, -3e9, -1.9);

    assertThat(run(k -> k.cast(integer, DType.FLOAT32))).isEqualTo(new float[] {0x1.000002p60f});
    assertThat(run(k -> k.cast(floats, DType.INT32)))
        .isEqualTo(new int[] {0, Integer.MAX_VALUE, Integer.MIN_VALUE, -1});
  }

  @ParameterizedTest
  @CsvSource({
    "-7, 2, -4, 1",
    "7, -2, -4, -1",
    "6, -3, -2, -0.0",
    "-0.0, 3, -0.0, 0",
    "1, 0, Infinity, NaN",
    "0, 0, NaN, NaN",
    "Infinity, 2, NaN, NaN",
    "1, Infinity, 0, 1",
    "-1, Infinity, -1, Infinity",
    "1, -Infinity, -1, -Infinity",
    "1, NaN, NaN, NaN"
  })
  void dividesFloatsAsNumPysDivmod(double a, double b, double quotient, double remainder) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      assertArrayEquals(new double[] {quotient}, binary(BinaryOp.FLOOR_DIV, dtype, a, b));
      assertArrayEquals(new double[] {remainder}, binary(BinaryOp.MOD, dtype, a, b));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "FLOOR_DIV, FLOAT64, 1, 0.1, 9",
    "POW, FLOAT32, 1, NaN, 1",
    "POW, FLOAT64, -1, -Infinity, 1",
    "POW, FLOAT64, -1, NaN, NaN",
    "POW, INT32, 3, 21, 1870418611",
    "FLOOR_DIV, INT32, -2147483648, -1, -2147483648",
    "FLOOR_DIV, INT64, -0x1p63, -1, -0x1p63",
    "MOD, INT64, -0x1p63, -1, 0"
  })
  void edgeCases(BinaryOp op, DType dtype, double a, double b, double expected) {
    assertArrayEquals(new double[] {expected}, binary(op, dtype, a, b));
  }

  @ParameterizedTest
  @CsvSource({"EQ, 0100", "NE, 1011", "LT, 1000", "LE, 1100", "GT, 0010", "GE, 0110"})
  void comparesLessEqualGreaterAndNaN(Comparison op, String expected) {
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      Operand<Object> a = line(dtype, -1, -0.0, 1, NaN);
      assertElements(
          run(k -> k.compare(op, a, line(dtype, 0), a.shape())),
          a.shape(),
          i -> expected.charAt(i) - '0');
    }
  }

  private static double[] binary(BinaryOp op, DType dtype, double a, double b) {
    return doubles(run(k -> k.binary(op, line(dtype, a), line(dtype, b), Shape.of(1, 1, 1))));
  }

  private static IntToDoubleFunction spread(Operand<Object> x, Shape result) {
    double[] values = doubles(x.handle());
    return i -> values[broadcastOffset(i, x.shape(), result)];
  }
}
