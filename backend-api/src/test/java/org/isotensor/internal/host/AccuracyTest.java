package org.isotensor.internal.host;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.internal.host.Fixtures.doubles;
import static org.isotensor.internal.host.Fixtures.line;
import static org.isotensor.internal.host.Fixtures.run;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sweeps the functions that do not come from {@link Math}, well inside the spec's 8 ulp. */
class AccuracyTest {
  private static final double MOST_ULPS = 6;
  private static final MathContext DIGITS = new MathContext(50);
  private static final BigDecimal TWO_OVER_ROOT_PI =
      new BigDecimal("1.1283791670955125738961589031215451716881");

  /** The float64 erf stands as the float32 one's reference, and has its own test. */
  private static double[] reference(UnaryOp op, double[] values) {
    DoubleStream each = DoubleStream.of(values);
    return switch (op) {
      case EXP -> each.map(StrictMath::exp).toArray();
      case TANH -> each.map(StrictMath::tanh).toArray();
      case SIGMOID -> each.map(x -> 1 / (1 + StrictMath.exp(-x))).toArray();
      case SOFTPLUS -> each.map(x -> x > 40 ? x : StrictMath.log1p(StrictMath.exp(x))).toArray();
      default -> apply(op, DType.FLOAT64, values);
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"EXP", "TANH", "SIGMOID", "SOFTPLUS", "ERF"})
  void float32OverEveryBinade(UnaryOp op) {
    SplittableRandom random = new SplittableRandom(12);
    double[] x =
        DoubleStream.concat(
                IntStream.range(0, 1 << 17)
                    .mapToDouble(i -> Float.intBitsToFloat(i << 15 | random.nextInt(1 << 15))),
                random.doubles(200_000, -5, 5).map(value -> (float) value))
            .filter(Double::isFinite)
            .toArray();
    double[] actual = apply(op, DType.FLOAT32, x);
    double[] exact = reference(op, x);

    double worst = 0;
    for (int i = 0; i < x.length; i++) {
      double expected = exact[i];
      boolean bothTiny = Math.max(Math.abs(expected), Math.abs(actual[i])) < Float.MIN_NORMAL;
      if (!bothTiny && actual[i] != (float) expected) {
        worst = Math.max(worst, Math.abs(actual[i] - expected) / Math.ulp((float) expected));
      }
    }
    assertThat(worst).isBetween(0.0, MOST_ULPS);
  }

  @Test
  void float64ErfAgainstItsTaylorSeries() {
    double[] x =
        DoubleStream.concat(
                new SplittableRandom(13).doubles(400, -6.2, 6.2),
                DoubleStream.of(1e-300, 1e-9, Math.nextDown(1.0), 1))
            .toArray();
    double[] actual = apply(UnaryOp.ERF, DType.FLOAT64, x);

    for (int i = 0; i < x.length; i++) {
      double expected = taylorErf(x[i]);
      assertThat(Math.abs(actual[i] - expected) / Math.ulp(expected))
          .as("at %s", x[i])
          .isLessThanOrEqualTo(2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void specialValuesAreExact(DType dtype) {
    double[] x = {NEGATIVE_INFINITY, -0.0, 0, POSITIVE_INFINITY, NaN};

    assertArrayEquals(new double[] {0, 1, 1, POSITIVE_INFINITY, NaN}, apply(UnaryOp.EXP, dtype, x));
    assertArrayEquals(new double[] {0, 0.5, 0.5, 1, NaN}, apply(UnaryOp.SIGMOID, dtype, x));
    assertArrayEquals(new double[] {-1, -0.0, 0, 1, NaN}, apply(UnaryOp.TANH, dtype, x));
    assertArrayEquals(new double[] {-1, -0.0, 0, 1, NaN}, apply(UnaryOp.ERF, dtype, x));
    assertArrayEquals(new double[] {-1, 0, 0, 1, NaN}, apply(UnaryOp.SIGN, dtype, x));
    assertArrayEquals(
        new double[] {0, 0, 0, POSITIVE_INFINITY, NaN}, apply(UnaryOp.RELU, dtype, x));
  }

  private static double[] apply(UnaryOp op, DType dtype, double[] values) {
    Operand<Object> x = line(dtype, values);
    return doubles(run(k -> k.unary(op, x)));
  }

  private static double taylorErf(double value) {
    BigDecimal power = new BigDecimal(value);
    BigDecimal minusSquare = power.multiply(power, DIGITS).negate();
    BigDecimal sum = power;
    for (int n = 1; n < 180; n++) {
      power = power.multiply(minusSquare).divide(BigDecimal.valueOf(n), DIGITS);
      sum = sum.add(power.divide(BigDecimal.valueOf(2L * n + 1), DIGITS), DIGITS);
    }
    return sum.multiply(TWO_OVER_ROOT_PI).doubleValue();
  }
}
