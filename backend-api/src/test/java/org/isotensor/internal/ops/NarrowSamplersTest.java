package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;
import static org.isotensor.internal.ops.NarrowDraws.assertRoundedWithin;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The families, choices and shuffles in the narrow dtypes. */
class NarrowSamplersTest extends CoreTestBase {
  private static final Seed SEED = Seed.of(22);
  private static final Shape SHAPE = Shape.of(3001, 3);

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void valuesStayInTheirSupportWhereRoundingWouldLeaveIt(DType dtype) {
    double large = dtype.largestFinite() / 4;
    Stream.of(
            Distribution.exponential(large),
            Distribution.gumbel(1, large),
            Distribution.laplace(1, large),
            Distribution.logistic(1, large),
            Distribution.cauchy(1, large),
            Distribution.studentT(0.05))
        .forEach(distribution -> assertDraw(distribution, dtype, x -> true));
    Stream.of(
            Distribution.logNormal(0, 50),
            Distribution.gamma(0.02, 3),
            Distribution.chiSquared(0.05),
            Distribution.dirichlet(0.02, 1, 0.05))
        .forEach(distribution -> assertDraw(distribution, dtype, x -> x >= Float.MIN_NORMAL));
    assertDraw(Distribution.beta(0.02, 0.02), dtype, x -> x >= Float.MIN_NORMAL && x < 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void countsAreRoundedAndStopAtTheGreatestValue(DType dtype) {
    double most = dtype.isFloat() ? 65504 : (double) dtype.largestInteger();
    Stream.of(
            Distribution.poisson(4),
            Distribution.poisson(most),
            Distribution.binomial((long) most, 0.9),
            Distribution.geometric(1 / most))
        .forEach(distribution -> assertDraw(distribution, dtype, x -> true));
  }

  @Test
  void parametersBeyondTheDTypeAreRefused() {
    assertRefused(Distribution.gumbel(1e5, 1), FLOAT16, "location", "65504.0 for float16");
    assertRefused(Distribution.laplace(0, 3.4e38), BFLOAT16, "scale", "for bfloat16");
    assertRefused(Distribution.poisson(127.5), INT8, "rate", "127.0 for int8");
    assertRefused(Distribution.binomial(256, 0.1), UINT8, "trials", "255.0 for uint8");
    assertRefused(Distribution.geometric(0.003), UINT8, "p is 0.003", "for uint8");
    assertRefused(Distribution.geometric(1e-5), FLOAT16, "p is 1.0E-5", "for float16");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.random(Family.EXPONENTIAL, List.of(of(FLOAT32, 1)), SHAPE, BFLOAT16))
        .withMessageContainingAll("float32", "bfloat16; use cast");
    assertThat(k.seeds().position()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void tensorsAsParametersGiveTheValuesOfNumbers(DType dtype) {
    for (Family family : Family.values()) {
      List<Double> numbers = numbersFor(family);
      List<Tensor> tensors = numbers.stream().map(x -> of(dtype, x, x, x)).toList();
      Distribution same =
          switch (family) {
            case UNIFORM -> Distribution.uniform(numbers.get(0), numbers.get(1));
            case NORMAL -> Distribution.normal(numbers.get(0), numbers.get(1));
            case BERNOULLI -> Distribution.bernoulli(numbers.get(0));
            default -> new Distribution.Parametric(family, numbers);
          };
      assertThat(k.random(family, tensors, SHAPE, dtype, SEED).toShortArray())
          .as("%s", family)
          .isEqualTo(k.random(same, SHAPE, dtype, SEED).toShortArray());
    }
  }

  @Test
  void eachUniformValueStaysBelowItsOwnMax() {
    List<Tensor> bounds = List.of(of(BFLOAT16, 1, -256, 7), of(BFLOAT16, 1 + 0x1p-7, -255, 7));
    float[] values = k.random(Family.UNIFORM, bounds, SHAPE, BFLOAT16, SEED).toFloatArray();
    for (int i = 0; i < values.length; i += 3) {
      assertThat(Arrays.copyOfRange(values, i, i + 3)).isEqualTo(new float[] {1, -256, 7});
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void gradientsAreThoseOfTheFloat32DrawRounded(DType dtype) {
    for (Family family : Family.values()) {
      for (int i = 0; i < family.parameters().size(); i++) {
        assertThat(gradient(family, i, dtype).toShortArray())
            .as("%s %d", family, i)
            .isEqualTo(gradient(family, i, FLOAT32).cast(dtype).toShortArray());
      }
    }
  }

  @Test
  void aLogNormalDrawHasASecondDerivative() {
    Tensor mean = of(BFLOAT16, 0.5, 1, 2);
    try (Tape outer = watching(mean);
        Tape inner = watching(mean)) {
      List<Tensor> parameters = List.of(mean, of(BFLOAT16, 1));
      Tensor y = k.random(Family.LOG_NORMAL, parameters, mean.shape(), BFLOAT16, SEED);
      Tensor first = inner.gradient(y.cast(FLOAT32).sum(), mean);
      assertThat(outer.gradient(first.cast(FLOAT32).sum(), mean).toShortArray())
          .isEqualTo(y.toShortArray());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void choicesAndShufflesAreThoseOfTheWidenedTensor(DType dtype) {
    Tensor x = of(dtype, 3, 0, 1.7, 200, 5, 4.2, 0, 2).reshape(2, 4);
    Tensor wide = x.cast(FLOAT32);
    for (Replacement replacement : Replacement.values()) {
      assertThat(k.choice(x, 3, replacement, SEED).toLongArray())
          .isEqualTo(k.choice(wide, 3, replacement, SEED).toLongArray());
    }
    if (dtype.isFloat()) {
      assertThat(k.categorical(x, 500, SEED).toLongArray())
          .isEqualTo(k.categorical(wide, 500, SEED).toLongArray());
    }
    assertThat(k.shuffle(x, 1, SEED).toFloatArray())
        .isEqualTo(k.shuffle(wide, 1, SEED).toFloatArray());
    assertThat(k.shuffle(x.reshape(8), 0, SEED).toFloatArray())
        .isEqualTo(k.shuffle(wide.reshape(8), 0, SEED).toFloatArray());
  }

  private Tensor gradient(Family family, int parameter, DType dtype) {
    List<Tensor> parameters = numbersFor(family).stream().map(x -> of(dtype, x, x, x)).toList();
    try (Tape tape = watching(parameters.get(parameter))) {
      Tensor y = k.random(family, parameters, Shape.of(2, 3), dtype, SEED).cast(FLOAT32);
      return tape.gradient(y.mul(of(FLOAT32, 0.3, -1.7, 9.1)).sum(), parameters.get(parameter));
    }
  }

  private static List<Double> numbersFor(Family family) {
    return switch (family) {
      case BINOMIAL -> List.of(40.0, 0.75);
      default -> List.of(0.75, 1.5).subList(0, family.parameters().size());
    };
  }

  private void assertDraw(Distribution distribution, DType dtype, DoublePredicate isAllowed) {
    Region columns = Region.of(new long[] {7, 1}, new long[] {5, 2});
    for (Region region : List.of(Region.all(SHAPE), columns)) {
      assertRoundedWithin(
          k.random(distribution, SHAPE, dtype, SEED, region),
          k.random(distribution, SHAPE, FLOAT32, SEED, region),
          isAllowed);
    }
  }

  private void assertRefused(Distribution distribution, DType dtype, String... words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.random(distribution, SHAPE, dtype))
        .withMessageContainingAll(words);
  }

  private Tensor of(DType dtype, double... values) {
    return vector(values).cast(dtype);
  }
}
