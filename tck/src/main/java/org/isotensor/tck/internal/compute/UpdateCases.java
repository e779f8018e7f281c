package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;

/** Rule 4.7: each update of a variable, whose value is held elsewhere too or is not. */
final class UpdateCases {
  private UpdateCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.large("4.7", "assignAdd", NUMBERS, UpdateCases::sums),
        Family.large("4.7", "assignSlice", ALL, UpdateCases::slices),
        Family.large("4.7", "scatterAdd", NUMBERS, UpdateCases::scatters).needs(INT32));
  }

  private static void sums(Cases c) {
    int[][][] pairs = {
      {{}, {}},
      {{2, 3}, {2, 3}},
      {{2, 3, 4}, {3, 1}},
      {{0, 3}, {3}},
      {{Cases.ROWS, Cases.COLUMNS}, {}},
      {{Cases.ROWS, Cases.COLUMNS}, {Cases.ROWS, Cases.COLUMNS}}
    };
    for (int[][] pair : pairs) {
      add(
          c,
          "assignAdd",
          (v, t) -> v.assignAdd(t.get(1)),
          x -> Binary.ADD.apply(x.get(0), x.get(1)),
          c.values(pair[0]),
          c.values(pair[1]));
    }
  }

  private static void slices(Cases c) {
    for (int axis = -1; axis < 2; axis++) {
      slice(c, Dims.of(3, 4, 5), axis, 1, 2);
      slice(c, Dims.of(3, 3, 3), axis, 0, 3);
      slice(c, Dims.of(3, 4, 5), axis, -1, 1);
      slice(c, Dims.of(3, 4, 5), axis, 3, 0);
    }
    slice(c, Dims.of(Cases.ROWS, Cases.COLUMNS), 0, 2, Cases.ROWS - 3);
    slice(c, Dims.of(Cases.ROWS, Cases.COLUMNS), 1, 2, Cases.COLUMNS - 3);
  }

  private static void slice(Cases c, int[] dims, int axis, int start, int count) {
    int along = Math.floorMod(axis, dims.length);
    int first = start < 0 ? start + dims[along] : start;
    add(
        c,
        "assignSlice",
        (v, t) -> v.assignSlice(axis, start, t.get(1)),
        x ->
            Expected.copy(
                Movement.concat(
                    List.of(
                        Movement.slice(x.get(0), along, 0, first, 1),
                        x.get(1),
                        Movement.slice(x.get(0), along, first + count, Long.MAX_VALUE, 1)),
                    along)),
        c.fragile(dims),
        c.fragile(Dims.with(dims, along, count)));
  }

  /** Core writes in place for up to one index in 64 elements of an axis and those after it. */
  private static void scatters(Cases c) {
    int[][] shapesAndCounts = {
      {2, 8, 32, 4}, {2, 8, 32, 5}, {3, 640, 1, 10}, {1, 3, 4099, 7}, {2, 3, 64, 0}
    };
    for (int[] sizes : shapesAndCounts) {
      add(
          c,
          "scatterAdd",
          (v, t) -> v.scatterAdd(t.get(1), t.get(2), 1),
          x -> Indexing.scatterAdd(x.get(0), x.get(1), x.get(2), 1),
          c.values(sizes[0], sizes[1], sizes[2]),
          c.indices(INT32, sizes[1], sizes[3]),
          c.values(sizes[0], sizes[3], sizes[2]));
    }
  }

  /** Adds the cases of one update, whose first operand is the variable's value. */
  private static void add(
      Cases c,
      String name,
      BiConsumer<Variable, List<Tensor>> update,
      Function<List<Dense>, Expected> reference,
      Dense... operands) {
    Function<List<Tensor>, Tensor> alone =
        tensors -> {
          try (Variable variable = variableOf(tensors.get(0))) {
            update.accept(variable, tensors);
            return variable.value();
          }
        };
    Function<List<Tensor>, Tensor> shared =
        tensors -> {
          try (Variable variable = tensors.get(0).backend().createVariable(tensors.get(0))) {
            update.accept(variable, tensors);
            return variable.value();
          }
        };
    Function<List<Tensor>, Tensor> earlier =
        tensors -> {
          try (Variable variable = variableOf(tensors.get(0))) {
            Tensor before = variable.value();
            update.accept(variable, tensors);
            return before;
          }
        };
    c.add(new Op(name, "", alone, reference), operands);
    c.add(new Op(name, " of a shared value", shared, reference), operands);
    c.add(new Op(name, ", the value read before", earlier, x -> Expected.copy(x.get(0))), operands);
  }

  /** Returns a variable that alone holds its value. */
  private static Variable variableOf(Tensor value) {
    try (Tensor copy = value.copyTo(value.backend())) {
      return value.backend().createVariable(copy);
    }
  }
}
