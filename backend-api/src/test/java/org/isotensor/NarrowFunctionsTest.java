package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.NarrowCastTest.Format;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each element-wise function of one tensor, on every value of each narrow dtype. */
class NarrowFunctionsTest extends CoreTestBase {
  private static final List<Method> FUNCTIONS =
      Stream.of(
              TensorFunctions.class,
              TensorSpecialFunctions.class,
              TensorActivations.class,
              TensorLogic.class,
              TensorBitwise.class)
          .flatMap(family -> Stream.of(family.getDeclaredMethods()))
          .filter(method -> method.getParameterCount() == 0 && !method.isSynthetic())
          .toList();

  @ParameterizedTest
  @EnumSource
  void valuesAndGradientsAreThoseOfFloat32Rounded(Format format) {
    Tensor x = everyValue(format);
    Tensor wide = x.cast(DType.FLOAT32);
    DoubleUnaryOperator rounding = roundingTo(format);
    int compared = 0;
    for (Method function : FUNCTIONS) {
      try (Scope unused = k.scope();
          Tape tape = watching(x, wide)) {
        Tensor expected = callOrNull(function, wide);
        Tensor actual = callOrNull(function, x);
        if (assertAlike(function, x, actual, expected, rounding) && expected.dtype().isFloat()) {
          assertAlike(
              function,
              x,
              tape.gradient(actual.sum(), x),
              tape.gradient(expected.sum(), wide),
              rounding);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(40);
  }

  @ParameterizedTest
  @EnumSource(names = {"INT8", "UINT8"})
  void valuesAreThoseOfInt32Wrapped(DType dtype) {
    long least = dtype.lowestInteger();
    Tensor wide = k.range(least, least + 256, 1, DType.INT32);
    Tensor x = wide.cast(dtype);
    DoubleUnaryOperator wrapping = y -> (double) (Math.floorMod((long) y - least, 256) + least);
    int compared = 0;
    for (Method function : FUNCTIONS) {
      compared +=
          assertAlike(function, x, callOrNull(function, x), callOrNull(function, wide), wrapping)
              ? 1
              : 0;
    }
    assertThat(compared).isGreaterThan(10);
  }

  @ParameterizedTest
  @EnumSource
  void nextAfterStepsToTheNeighbourInTheNarrowDType(Format format) {
    double[] rising =
        IntStream.rangeClosed(-format.infinity(), format.infinity())
            .mapToDouble(step -> Math.signum(step) * format.value(Math.abs(step)))
            .toArray();
    Tensor x = vector(rising).cast(format.dtype);
    Tensor lower = x.slice(0, 0, -1);
    Tensor upper = x.slice(0, 1, rising.length);

    assertThat(lower.nextAfter(Double.POSITIVE_INFINITY).eq(upper).all().toBoolean()).isTrue();
    assertThat(upper.nextAfter(lower.min()).eq(lower).all().toBoolean()).isTrue();
    assertThat(x.nextAfter(x).digest()).isEqualTo(x.digest());
    assertThat(x.nextAfter(Double.NaN).isNaN().all().toBoolean()).isTrue();
    assertThat(x.scalarLike(Double.NaN).nextAfter(x).isNaN().all().toBoolean()).isTrue();
    // By way of float32, this would become a tie, and then 1.
    double goal = Math.nextUp(1 + format.dtype.epsilon() / 2);
    assertThat(x.scalarLike(goal).nextAfter(goal).toDouble()).isEqualTo(1 + format.dtype.epsilon());
  }

  /** Returns whether there are results, rather than two refusals. */
  private static boolean assertAlike(
      Method function, Tensor x, Tensor actual, Tensor wide, DoubleUnaryOperator narrowing) {
    assertThat(actual == null).as("%s is refused", function).isEqualTo(wide == null);
    if (wide == null) {
      return false;
    }
    double[] expected = Arrays.stream(wide.toDoubleArray()).map(narrowing).toArray();
    assertThat(actual.dtype()).isEqualTo(wide.dtype() == DType.BOOL ? DType.BOOL : x.dtype());
    assertThat(Arrays.mismatch(actual.toDoubleArray(), expected))
        .as("the first error of %s", function)
        .isEqualTo(-1);
    return true;
  }

  /** Searches the ties between neighbours, and takes the even neighbour at one. */
  private static DoubleUnaryOperator roundingTo(Format format) {
    double[] ties = IntStream.range(0, format.infinity()).mapToDouble(format::tie).toArray();
    double[] values =
        IntStream.rangeClosed(0, format.infinity()).mapToDouble(format::value).toArray();
    return x -> {
      int found = Arrays.binarySearch(ties, Math.abs(x));
      return Double.isNaN(x)
          ? x
          : Math.copySign(values[found < 0 ? -found - 1 : found + found % 2], x);
    };
  }

  private Tensor everyValue(Format format) {
    short[] bits = new short[1 << Short.SIZE];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = (short) i;
    }
    return k.tensorAs(bits, Shape.of(bits.length), format.dtype);
  }

  private static Tensor callOrNull(Method function, Tensor x) {
    try {
      return (Tensor) function.invoke(x);
    } catch (ReflectiveOperationException e) {
      assertThat(e.getCause())
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("dtype is " + x.dtype());
      return null;
    }
  }
}
