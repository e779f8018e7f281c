package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The functions of the samplers against StrictMath's. */
class ColumnTest {
  private static final int COUNT = 50_000;

  @ParameterizedTest
  @CsvSource({"FLOAT32, -86.9, 88.7", "FLOAT64, -708, 709.7"})
  void exponentialsAreRightToTwoSteps(DType dtype, double least, double most) {
    assertThat(worstError(dtype, t -> least + (most - least) * t, Column::exp, StrictMath::exp))
        .isLessThan(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void logarithmsAreRightToThreeSteps(DType dtype) {
    DoubleUnaryOperator exact = x -> -StrictMath.log(x);

    assertThat(worstError(dtype, t -> t, Column::minusLog, exact)).isLessThan(3);
    assertThat(worstError(dtype, t -> StrictMath.exp(160 * t - 80.1), Column::minusLog, exact))
        .isLessThan(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void exponentialsEndInZeroAndInfinity(DType dtype) {
    Column x = Column.of(dtype, 3).resize(3);
    x.set(0, Double.NEGATIVE_INFINITY);
    x.set(1, -0.0);
    x.set(2, x.huge());
    x.exp();

    assertThat(new double[] {x.get(0), x.get(1), x.get(2)})
        .containsExactly(0, 1, Double.POSITIVE_INFINITY);
  }

  /** Returns the greatest relative error, in steps of the uniform. */
  private static double worstError(
      DType dtype,
      DoubleUnaryOperator ofShare,
      UnaryOperator<Column> function,
      DoubleUnaryOperator exact) {
    Column x = Column.of(dtype, COUNT).resize(COUNT);
    for (int i = 0; i < COUNT; i++) {
      x.set(i, ofShare.applyAsDouble((i + 0.5) / COUNT));
    }
    Column y = function.apply(Column.of(dtype, COUNT).copy(x));
    double worst = 0;
    for (int i = 0; i < COUNT; i++) {
      worst = Math.max(worst, Math.abs(y.get(i) / exact.applyAsDouble(x.get(i)) - 1));
    }
    return worst / (2 * x.halfStep());
  }
}
