package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Dims;

/**
 * A call on a batch of any size.
 *
 * @param shapes of the operands. Those that begin with {@link #ROWS} come first, and all rows share
 *     the others
 */
record Batched(String name, Function<List<Tensor>, Tensor> call, List<int[]> shapes) {
  /** Stands for the size of the batch. */
  static final int ROWS = -1;

  static Batched of(String name, Function<List<Tensor>, Tensor> call, int[]... shapes) {
    return new Batched(name, call, List.of(shapes));
  }

  /** Returns a call on one operand, whose rows have this shape. */
  static Batched unary(String name, UnaryOperator<Tensor> call, int... row) {
    return of(name, t -> call.apply(t.get(0)), rows(row));
  }

  /** Returns the shape of a batch of such rows. */
  static int[] rows(int... row) {
    return Dims.splice(row, 0, 0, ROWS);
  }

  /** Returns values from −2 to 2, which depend on the shape and the seed alone. */
  static Tensor draw(Backend backend, DType dtype, long seed, int... dims) {
    return backend.random(new Distribution.Uniform(-2, 2), Dims.shape(dims), dtype, Seed.of(seed));
  }

  List<Tensor> operands(Backend backend, DType dtype, int rows) {
    return IntStream.range(0, shapes.size())
        .mapToObj(i -> draw(backend, dtype, i, withRows(shapes.get(i), rows)))
        .toList();
  }

  /** Returns how many of the operands have rows. */
  int batchedOperands() {
    return (int) shapes.stream().filter(dims -> dims[0] == ROWS).count();
  }

  /** Returns the number of elements in a row of the first operand. */
  int rowSize() {
    return Dims.size(withRows(shapes.get(0), 1));
  }

  int rank() {
    return shapes.stream().mapToInt(dims -> dims.length).max().orElseThrow();
  }

  private static int[] withRows(int[] dims, int rows) {
    return dims[0] == ROWS ? Dims.with(dims, 0, rows) : dims;
  }
}
