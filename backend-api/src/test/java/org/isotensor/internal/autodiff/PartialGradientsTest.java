package org.isotensor.internal.autodiff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.junit.jupiter.api.Test;

/** The gradients of many small parts of one tensor cost about one dense tensor in all. */
class PartialGradientsTest extends CoreTestBase {
  private static final int ROWS = 1000;
  private static final int COLUMNS = 8;
  private static final int SIZE = ROWS * COLUMNS;

  private final Tensor table = k.constant(1, Shape.of(ROWS, COLUMNS), DType.FLOAT64);

  @Test
  void ofASplit() {
    try (Tape tape = watching(table)) {
      Tensor loss = k.stack(table.split(0, ROWS), 0).mul(3).sum();

      assertCheap(() -> tape.gradient(loss, table), row -> 3);
    }
  }

  @Test
  void ofGathersThatEachReadAVariableAndReshapeIt() {
    try (Variable variable = k.createVariable(table);
        Tape tape = k.tape()) {
      List<Tensor> rows =
          IntStream.range(0, 100)
              .mapToObj(i -> k.tensor(new int[] {i, 0}, Shape.of(2)))
              .map(indices -> variable.value().reshape(ROWS, 2, -1).gather(indices, 0))
              .toList();
      Tensor loss = k.concat(rows, 0).sum();

      assertCheap(() -> tape.gradient(loss, variable), row -> row == 0 ? 101 : row < 100 ? 1 : 0);
    }
  }

  @Test
  void largePartsAreAddedUpBeforeTheyOutweighTheWhole() {
    try (Tape tape = watching(table)) {
      Tensor loss = table.sum();
      for (int i = 0; i < 50; i++) {
        try (Tensor most = table.slice(0, 1, ROWS)) {
          loss = loss.add(most.sum());
        }
      }

      assertRows(tape.gradient(loss, table), row -> row == 0 ? 1 : 51);
      assertThat(k.peakBytes()).isLessThan(8L * SIZE * Double.BYTES);
    }
  }

  @Test
  void aReshapeThatIsAskedForKeepsItsOwnGradient() {
    try (Tape tape = watching(table)) {
      Tensor same = table.reshape(table.shape());
      Tensor loss = same.slice(0, 0, 1).sum().add(table.slice(0, 1, 2).sum());
      List<Tensor> gradients = tape.gradients(loss, List.of(same, table));

      assertRows(gradients.get(0), row -> row == 0 ? 1 : 0);
      assertRows(gradients.get(1), row -> row <= 1 ? 1 : 0);
    }
  }

  private void assertCheap(Supplier<Tensor> backward, IntToDoubleFunction ofRow) {
    long before = engine.elementsAllocated.get();
    Tensor gradient = backward.get();

    assertThat(engine.elementsAllocated.get() - before).isLessThan(5L * SIZE);
    assertRows(gradient, ofRow);
  }

  private static void assertRows(Tensor gradient, IntToDoubleFunction ofRow) {
    assertValues(
        gradient,
        IntStream.range(0, SIZE).mapToDouble(i -> ofRow.applyAsDouble(i / COLUMNS)).toArray());
  }
}
