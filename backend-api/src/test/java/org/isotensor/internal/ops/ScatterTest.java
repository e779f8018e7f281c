package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.isotensor.ScatterMode.MAX;
import static org.isotensor.ScatterMode.MULTIPLY;
import static org.isotensor.ScatterMode.REPLACE;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

/** What the kit's rules leave open: costs, and the wording of errors. */
class ScatterTest extends CoreTestBase {
  @Test
  void theGradientsOfManyGathersCostAboutOneDenseTensor() {
    Tensor table = k.constant(1, Shape.of(100, 100), DType.FLOAT64);
    try (Tape tape = watching(table)) {
      List<Tensor> picked =
          IntStream.range(0, 100)
              .mapToObj(i -> table.gatherAt(List.of(indices(i, 0), indices(i, 0)), 0))
              .toList();
      Tensor loss = k.concat(picked, 0).sum();
      long before = engine.elementsAllocated.get();
      Tensor gradient = tape.gradient(loss, table);
      assertThat(engine.elementsAllocated.get() - before).isLessThan(3 * table.shape().size());
      assertValues(gradient.diag().slice(0, 0, 2), 101, 1);
      assertValues(gradient.sum(), 200);
    }
  }

  @Test
  void scatteredUpdatesAreReadOnceHoweverManyPartsTheResultHas() {
    int size = 1 << 19;
    int[] places = IntStream.range(0, size / 8).map(i -> i * 40_503 & (size - 1)).toArray();
    Tensor x = k.constant(0, Shape.of(size));
    Tensor updates = k.range(1, places.length + 1, 1, DType.FLOAT32);
    long before = engine.elementsRead.get();
    Tensor y = x.scatter(indices(places), updates, 0, REPLACE);
    assertThat(engine.elementsRead.get() - before).isEqualTo(size + 2L * places.length);
    assertThat(y.gather(indices(places), 0).toFloatArray()).isEqualTo(updates.toFloatArray());
  }

  @Test
  void theGradientOfALongProductCostsAFewTimesItsFactors() {
    int count = 10_001;
    Tensor factors =
        k.constant(1, Shape.of(count), DType.FLOAT64)
            .scatter(indices(7, 9000), vector(0, 3), 0, REPLACE);
    try (Tape tape = watching(factors)) {
      Tensor product = vector(2).scatter(indices(new int[count]), factors, 0, MULTIPLY);
      long before = engine.elementsAllocated.get();
      Tensor gradient = tape.gradient(product.sum(), factors);
      assertThat(engine.elementsAllocated.get() - before).isLessThan(20L * count);
      assertValues(gradient, IntStream.range(0, count).mapToDouble(i -> i == 7 ? 6 : 0).toArray());
    }
  }

  @Test
  void errorsNameTheArgument() {
    Tensor x = k.constant(0, Shape.of(2, 3), DType.FLOAT64);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.gatherAt(List.of(indices(0, 1), indices(2, 3)), 0))
        .withMessage("gatherAt: element 1 of indices[1] is 3, expected -3 to 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.scatterAt(List.of(indices(0)), vector(1, 2), 0, MAX))
        .withMessage(
            "scatterAt: the shape of updates is [2], expected one that broadcasts to [1, 3],"
                + " what the indices take from [2, 3]");
    assertThatNullPointerException()
        .isThrownBy(() -> x.scatterAt(List.of(indices(0)), vector(1), 0, null))
        .withMessage("scatterAt: mode is null");
  }

  private Tensor indices(int... values) {
    return k.tensor(values, Shape.of(values.length));
  }
}
