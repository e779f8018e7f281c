package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scan;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.random.Seed;
import org.isotensor.spi.Capabilities;
import org.junit.jupiter.api.Test;

/** What the kit leaves out: high derivatives, large gradients, limits, and the shortest forms. */
class StatisticsTest extends CoreTestBase {
  private static final List<UnaryOperator<Tensor>> ALONG_AXIS_1 =
      List.of(
          x -> x.prod(1),
          x -> x.cumprod(1),
          x -> x.variance(1),
          x -> x.std(1),
          x -> x.norm(2, 1),
          x -> x.norm(2.5, 1),
          x -> x.logSumExp(1));

  @Test
  void productsHaveEveryDerivativeWhereAllFactorsAreZero() {
    Tensor x = vector(0, 0, 0, 5);

    // Each step differentiates the sum of the one before.
    assertValues(derivative(Tensor::prod, x, 3), 10, 10, 10, 0);
    assertValues(derivative(Tensor::prod, x, 4), 6, 6, 6, 6);
    assertValues(derivative(Tensor::prod, x, 5), 0, 0, 0, 0);
    assertValues(derivative(t -> t.cumprod(0), x, 3), 12, 12, 12, 0);
  }

  @Test
  void higherDerivativesAreZeroWhereANormOrADeviationIs() {
    for (UnaryOperator<Tensor> function :
        List.<UnaryOperator<Tensor>>of(Tensor::norm, x -> x.norm(1.5), Tensor::std)) {
      assertValues(derivative(x -> function.apply(x.mul(vector(1, 2))), vector(0, 0), 2), 0, 0);
    }
  }

  @Test
  void aMaskedRowSpreadsNoNaNToSecondDerivatives() {
    double masked = Double.NEGATIVE_INFINITY;
    Tensor x = vector(masked, masked, 0, 0, masked, 0).reshape(3, 2);
    Tensor weights = vector(1, 2);

    assertValues(derivative(t -> t.mul(weights).logSumExp(1), x, 2), 0, 0, -0.25, 0.5, 0, 0);
  }

  @Test
  void aProductsGradientDoesNotOverflowBesideAZero() {
    Tensor x = vector(0, 2, 1e30, 1e30, 1e-30).cast(DType.FLOAT32);

    assertThat(derivative(Tensor::prod, x, 1).toFloatArray()).containsExactly(2e30f, 0, 0, 0, 0);
  }

  /** These shapes cross tiles, strips of columns, and the shares of threads. */
  @Test
  void aLineHasTheSameBitsAloneAndInAnyLayout() {
    for (Shape shape : List.of(Shape.of(2, 3, 1100), Shape.of(700, 11, 9), Shape.of(2, 2500, 2))) {
      Tensor x = k.randomNormal(shape, 1, 0.01, Seed.of(3)).cast(DType.FLOAT64);
      Tensor rows = x.transpose(0, 2, 1).reshape(-1, shape.dim(1), 1);
      Tensor lastRow = rows.slice(0, -1, Long.MAX_VALUE);
      for (UnaryOperator<Tensor> function : ALONG_AXIS_1) {
        Tensor byRows = derivative(t -> function.apply(t).square(), rows, 1);

        assertThat(
                derivative(t -> function.apply(t).square(), x, 1)
                    .transpose(0, 2, 1)
                    .toDoubleArray())
            .isEqualTo(byRows.toDoubleArray());
        assertThat(derivative(t -> function.apply(t).square(), lastRow, 1).toDoubleArray())
            .isEqualTo(byRows.slice(0, -1, Long.MAX_VALUE).toDoubleArray());
      }
    }
  }

  @Test
  void theFormsWithoutAxesKeepThemAll() {
    Tensor x = vector(3, 4, 0, 0).reshape(2, 2);
    List<Tensor> kept =
        List.of(
            x.prodKeepDims(),
            x.varianceKeepDims(),
            x.stdKeepDims(),
            x.normKeepDims(2),
            x.logSumExpKeepDims(),
            x.allKeepDims(),
            x.anyKeepDims(),
            x.countNonzeroKeepDims());

    assertThat(kept).extracting(Tensor::shape).containsOnly(Shape.of(1, 1));
    assertValues(
        k.concat(kept.stream().map(y -> y.cast(DType.FLOAT64)).toList(), 0),
        0,
        3.1875,
        Math.sqrt(3.1875),
        5,
        Math.log(Math.exp(3) + Math.exp(4) + 2),
        0,
        1,
        2);
  }

  @Test
  void searchingAnUnsortedRowGivesAPlaceInIt() {
    Tensor row = k.randomNormal(Shape.of(37), 0, 1, Seed.of(4));

    assertThat(LongStream.of(row.searchSorted(row).toLongArray()))
        .hasSize(37)
        .allMatch(i -> i >= 0 && i <= 37);
  }

  @Test
  void nullsAreNamed() {
    Tensor x = vector(1, 2);

    assertThatNullPointerException()
        .isThrownBy(() -> x.cumprod(0, null))
        .withMessage("cumprod: scan is null");
    assertThatNullPointerException()
        .isThrownBy(() -> x.searchSorted(x, null))
        .withMessage("searchSorted: side is null");
    assertThatNullPointerException()
        .isThrownBy(() -> x.isIn(null))
        .withMessage("isIn: candidates is null");
    assertThatNullPointerException()
        .isThrownBy(() -> x.std(null, 1))
        .withMessage("std: axes is null");
  }

  @Test
  void anEngineOfFloatsAloneRefusesOnlyWhatItCannotHold() {
    TestEngine floatsOnly =
        new TestEngine(true) {
          @Override
          public Capabilities capabilities() {
            return Capabilities.of(Set.of(DType.FLOAT32), 4);
          }
        };
    Map<String, Function<Tensor, Object>> refused =
        Map.of(
            "sort",
            x -> x.sort(0),
            "argsortDescending",
            x -> x.argsortDescending(0),
            "unique",
            Tensor::unique,
            "nonzero",
            Tensor::nonzero,
            "searchSorted",
            x -> x.searchSorted(x),
            "isIn",
            x -> x.isIn(x),
            "any",
            Tensor::any,
            "countNonzero",
            Tensor::countNonzero);
    try (Backend narrow = floatsOnly.open();
        Tensor x = narrow.constant(2, Shape.of(1, 2, 2, 2))) {
      refused.forEach(
          (op, call) ->
              assertThatIllegalArgumentException()
                  .isThrownBy(() -> call.apply(x))
                  .withMessageMatching(op + ": .*a dtype that it needs is (int64|bool).*"));
      ALONG_AXIS_1.forEach(function -> function.apply(x).close());
      x.cumsum(2, Scan.REVERSED_EXCLUSIVE).close();

      assertThat(narrow.liveTensors()).isOne();
    }
  }

  @Test
  void uniqueLeavesNothingIfOneOfItsResultsDoesNotFit() {
    try (Backend small = new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(2000));
        Tensor x = small.range(0, 100, 1, DType.INT32)) {
      assertThatThrownBy(x::unique)
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("unique: ");
      assertThat(small.liveTensors()).isOne();
    }
  }

  private Tensor derivative(UnaryOperator<Tensor> function, Tensor x, int order) {
    if (order == 0) {
      return function.apply(x);
    }
    try (Tape tape = watching(x)) {
      return tape.gradient(derivative(function, x, order - 1).sum(), x);
    }
  }
}
