package org.isotensor.internal.facade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Variable;
import org.isotensor.random.Distribution;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When an update writes in place, and that nobody can tell except by its cost. */
class VariableUpdatesTest {
  private static final int ROWS = 1000;
  private static final Shape ROW = Shape.of(1, 64);

  private final TestEngine engine =
      new TestEngine(false) {
        @Override
        public boolean canRewrite(Object handle) {
          return true;
        }
      };
  private final Backend k = engine.open();
  private final Tensor row = k.constant(1, ROW);
  private final Tensor index = k.tensor(new int[] {-1}, Shape.of(1));
  private final Variable table = zeros(k);

  @AfterEach
  void nothingLeaks() {
    k.close();
    assertThat(engine.live).hasValue(0);
  }

  @Test
  void anUpdateCostsWhatItTouches() {
    long allocated = engine.elementsAllocated.get();
    long tensors = k.liveTensors();
    table.assignSlice(0, 5, row);
    table.scatterAdd(index, row, 0);

    assertThat(engine.elementsRead.get()).isLessThan(4 * ROW.size());
    table.assignAdd(row);
    assertThat(engine.elementsAllocated).hasValue(allocated);
    assertThat(k.liveTensors()).isEqualTo(tensors);
    assertThat(table.value().sum().toFloat()).isEqualTo((ROWS + 2) * 64f);
  }

  /** Rows share tiles up to a width of 1024, and need several beyond 2048. */
  @ParameterizedTest
  @ValueSource(ints = {1, 64, 1024, 1025, 2048, 2049})
  void rowsAddUpInPlaceAsInACopy(int width) {
    int[] rows = IntStream.range(0, 40).map(i -> i < 20 ? 39 - i : i % 3).toArray();
    Tensor indices = k.tensor(rows, Shape.of(rows.length));
    Shape shape = Shape.of(2, Math.max(40, 2560 / width), width);
    Distribution numbers = Distribution.integers(-1000, 1000);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64)) {
      Tensor updates = k.random(numbers, Shape.of(2, rows.length, width), DType.INT32).cast(dtype);
      Tensor start = k.random(numbers, shape, DType.INT32);
      double[] expected;
      Variable variable;
      try (start;
          Tensor initial = start.cast(dtype)) {
        expected = initial.scatterAdd(indices, updates, 1).cast(DType.FLOAT64).toDoubleArray();
        variable = k.createVariable(initial);
      }
      long allocated = engine.elementsAllocated.get();
      variable.scatterAdd(indices, updates, 1);

      assertThat(engine.elementsAllocated).hasValue(allocated);
      assertThat(variable.value().cast(DType.FLOAT64).toDoubleArray()).isEqualTo(expected);
    }
  }

  @Test
  void anEngineThatHasNotAllowedItIsNeverRewritten() {
    try (Backend plain = TestEngine.openPlain();
        Variable variable = zeros(plain)) {
      float[] memory;
      try (Tensor value = variable.value()) {
        memory = value.withHandle(float[].class, array -> array);
      }
      variable.assignAdd(plain.constant(1, ROW));

      assertThat(memory).containsOnly(0);
      assertThat(variable.value().toFloatArray()).containsOnly(1);
    }
  }

  @Test
  void whatWasReadOrAssignedStaysAndCostsOneCopy() {
    Tensor assigned = k.constant(2, table.shape());
    table.assign(assigned);
    table.assignAdd(row);
    Tensor read = table.value();
    table.assignAdd(read);
    long allocated = engine.elementsAllocated.get();
    table.assignAdd(row);

    assertThat(engine.elementsAllocated).hasValue(allocated);
    assertThat(assigned.toFloatArray()).containsOnly(2);
    assertThat(read.toFloatArray()).containsOnly(3);
    assertThat(table.value().toFloatArray()).containsOnly(7);
  }

  @Test
  void aTapeKeepsTheValueThatItSavedAndRecordsNoUpdate() {
    table.assignAdd(row);
    try (Tape tape = k.tape()) {
      tape.watch(row);
      Tensor loss;
      try (Scope scope = k.scope()) {
        loss = scope.keep(table.value().square().sum());
      }
      table.assignAdd(row);

      assertThat(tape.gradient(loss, table).toFloatArray()).containsOnly(2);
      assertThat(tape.gradient(table.value().sum(), row).toFloatArray()).containsOnly(0);
    }
  }

  @Test
  void aRecomputationDoesNotRepeatOne() {
    try (Tape tape = k.tape()) {
      tape.watch(row);
      Function<List<Tensor>, Tensor> counting =
          in -> {
            table.assignAdd(in.get(0));
            return in.get(0).sum();
          };
      tape.gradient(k.recompute(List.of(row), counting), row);
    }
    assertThat(table.value().toFloatArray()).containsOnly(1);
  }

  /** The reader shares each value with the writer, which closes it and at once updates in place. */
  @Test
  void aReaderThatRacesWithCloseSeesItsOwnValueOrIsRefused() {
    record Reading(Tensor value, float expected) {}
    AtomicReference<Reading> latest = new AtomicReference<>(new Reading(row, 1));
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int step = 0; step < 2000; step++) {
                try (Tensor value = table.value()) {
                  latest.set(new Reading(value, step));
                  LockSupport.parkNanos(1000);
                }
                table.assignAdd(row);
              }
            });
    do {
      Reading reading = latest.get();
      try {
        float[] seen = reading.value().toFloatArray();
        assertThat(new float[] {seen[0], seen[seen.length - 1]}).containsOnly(reading.expected());
      } catch (IllegalStateException closed) {
        assertThat(closed).hasMessageContaining("is closed");
      }
    } while (!writer.isDone());
    writer.join();
    assertThat(table.value().toFloatArray()).containsOnly(2000);
  }

  @Test
  void aBadUpdateNamesItsCauseAndChangesNothing() {
    Map<String, Runnable> calls =
        Map.of(
            "assignAdd: the shape of delta is [2, 1, 64]",
            () -> table.assignAdd(row.stack(0, row)),
            "assignAdd: the dtype of delta is int32",
            () -> table.assignAdd(index),
            "assignAdd: the variable's dtype is bool",
            () -> k.createVariable(row.gt(0)).assignAdd(row.gt(0)),
            "assignSlice: start is 1000, expected one from which 1 entries fit",
            () -> table.assignSlice(0, ROWS, row),
            "assignSlice: start is -1001",
            () -> table.assignSlice(0, -ROWS - 1, row),
            "assignSlice: the shape of values is [1, 64], expected [1000, 64], or less along axis 1",
            () -> table.assignSlice(1, 0, row),
            "assignSlice: axis is 2",
            () -> table.assignSlice(2, 0, row),
            "scatterAdd: element 1 of indices is 1000",
            () -> table.scatterAdd(k.tensor(new int[] {0, ROWS}, Shape.of(2)), row.tile(2, 1), 0));
    calls.forEach(
        (message, call) ->
            assertThatIllegalArgumentException()
                .isThrownBy(call::run)
                .withMessageStartingWith(message));
    assertThatIllegalStateException()
        .isThrownBy(() -> k.declareVariable(ROW, DType.FLOAT32, "w").assignAdd(row))
        .withMessageStartingWith("assignAdd: variable \"w\" (float32 [1, 64]) is not initialized");
    assertThat(table.value().toFloatArray()).containsOnly(0);
  }

  private static Variable zeros(Backend k) {
    try (Tensor zeros = k.constant(0, Shape.of(ROWS, ROW.dim(1)))) {
      return k.createVariable(zeros);
    }
  }
}
