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
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Sweeps the functions that do not come from {@link StrictMath}, well inside the spec's 8 ulp. */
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
      case LOG -> each.map(StrictMath::log).toArray();
      case SIN -> each.map(StrictMath::sin).toArray();
      case COS -> each.map(StrictMath::cos).toArray();
      default -> apply(op, DType.FLOAT64, values);
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"EXP", "TANH", "SIGMOID", "SOFTPLUS", "ERF", "LOG", "SIN", "COS"})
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
      if (!bothTiny && Double.compare(actual[i], (float) expected) != 0) {
        worst = Math.max(worst, Math.abs(actual[i] - expected) / Math.ulp((float) expected));
      }
    }
    assertThat(worst).isBetween(0.0, MOST_ULPS);
  }

  /** The references have errors of their own, of 1 ulp or, if they take several steps, more. */
  @ParameterizedTest
  @CsvSource({"EXP, 1", "LOG, 2", "SIN, 2", "COS, 2", "TANH, 4", "SIGMOID, 4", "SOFTPLUS, 4"})
  void float64OverEveryBinade(UnaryOp op, double mostUlps) {
    SplittableRandom random = new SplittableRandom(14);
    double[] x =
        Stream.of(
                random.longs(100_000).mapToDouble(Double::longBitsToDouble),
                random.doubles(100_000, -760, 760),
                random.doubles(100_000, -5, 5),
                random.doubles(100_000, -0.02, 0.02),
                random.doubles(100_000, 0.98, 1.02),
                random.ints(100_000).mapToDouble(n -> (n >> random.nextInt(31)) * (Math.PI / 2)))
            .flatMapToDouble(values -> values)
            .toArray();

    assertWithinUlps(apply(op, DType.FLOAT64, x), reference(op, x), mostUlps);
  }

  @Test
  void float64PowersUpToOverflow() {
    SplittableRandom random = new SplittableRandom(15);
    double[] bases = new double[300_000];
    double[] exponents = new double[bases.length];
    for (int i = 0; i < bases.length; i++) {
      double log = Math.scalb(random.nextDouble(1, 1.44), random.nextInt(-20, 10));
      double size = StrictMath.exp(random.nextBoolean() ? log : -log);
      double exponent = random.nextDouble(-760, 760) / StrictMath.log(size);
      bases[i] = i % 3 == 0 ? -size : size;
      exponents[i] = i % 2 == 0 ? Math.rint(exponent) : exponent;
    }
    double[] expected = new double[bases.length];
    Arrays.setAll(expected, i -> StrictMath.pow(bases[i], exponents[i]));

    assertWithinUlps(powers(bases, exponents), expected, 1);
  }

  /** StrictMath is wrong here, so the values are mpmath's. */
  @Test
  void hugePowersOfBasesNearOne() {
    double[] bases = {0.999999917140061, 1.0000002506957315};
    double[] exponents = {-8.490759702550558e9, -2.7e9};

    assertWithinUlps(
        powers(bases, exponents),
        new double[] {3.5092662918321286e+305, 1.0850511357309081e-294},
        1);
  }

  @Test
  void wholePowersThatFitAreExact() {
    for (int base = -40; base <= 40; base++) {
      double[] bases = new double[10];
      Arrays.fill(bases, base);
      long factor = base;

      assertArrayEquals(
          LongStream.iterate(1, power -> power * factor).limit(10).asDoubleStream().toArray(),
          powers(bases, IntStream.range(0, 10).asDoubleStream().toArray()));
    }
  }

  private static double[] powers(double[] bases, double[] exponents) {
    Operand<Object> a = line(DType.FLOAT64, bases);
    Operand<Object> b = line(DType.FLOAT64, exponents);
    return doubles(run(k -> k.binary(BinaryOp.POW, a, b, a.shape())));
  }

  private static void assertWithinUlps(double[] actual, double[] expected, double mostUlps) {
    double worst = 0;
    for (int i = 0; i < actual.length; i++) {
      boolean bothTiny = Math.max(Math.abs(expected[i]), Math.abs(actual[i])) < Double.MIN_NORMAL;
      if (!bothTiny && Double.compare(actual[i], expected[i]) != 0) {
        worst = Math.max(worst, Math.abs(actual[i] - expected[i]) / Math.ulp(expected[i]));
      }
    }
    assertThat(worst).isBetween(0.0, mostUlps);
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
