package org.isotensor.cli;

import static org.isotensor.tck.internal.compute.reference.Expected.copy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Activation;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Matmul;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Normalization;
import org.isotensor.tck.internal.compute.reference.Reductions;
import org.isotensor.tck.internal.compute.reference.Unary;

/** The compute operations that {@code compare} runs, on operands drawn from a seed. */
final class Computations {
  private static final int ROWS = 24;
  private static final int COLUMNS = 200;
  private static final int HEIGHT = 17;
  private static final int WIDTH = 20;

  private final List<Computation> all = new ArrayList<>();
  private final Random random;
  private final Dense matrix;

  private Computations(Seed seed) {
    random = new Random(seed.fold("operands").first());
    matrix = uniform(-4, 4, ROWS, COLUMNS);
  }

  static List<Computation> of(Seed seed) {
    Computations computations = new Computations(seed);
    computations.addBinary();
    computations.addUnary();
    computations.addReductions();
    computations.addMovement();
    computations.addImages();
    computations.addNarrow();
    return computations.all;
  }

  private void addBinary() {
    Dense row = uniform(-4, 4, COLUMNS);
    for (Binary op : Binary.values()) {
      if (op.takes(DType.FLOAT32)) {
        Dense left = op == Binary.POW ? uniform(0.1, 4, ROWS, COLUMNS) : matrix;
        add(op.toString(), left, row, op::call, op::apply);
      }
    }
    add("matmul", matrix, uniform(-1, 1, COLUMNS, 2 * ROWS), Tensor::matmul, Matmul::of);
  }

  private void addUnary() {
    for (Unary op : Unary.values()) {
      Dense x =
          op.isFiniteAt(-4)
              ? matrix
              : op.isFiniteAt(4) ? uniform(1e-3, 10, ROWS, COLUMNS) : uniform(-1, 1, ROWS, COLUMNS);
      add(op.toString(), x, op::call, op::apply);
    }
    add("gelu", matrix, Tensor::gelu, Activation::gelu);
  }

  private void addReductions() {
    add("sum", matrix, x -> x.sum(1), x -> Reductions.sum(x, 1));
    add("mean", matrix, x -> x.mean(0), x -> Reductions.mean(x, 0));
    add("max", matrix, x -> x.max(1), x -> Reductions.extreme(x, true, 1));
    add("min", matrix, x -> x.min(0), x -> Reductions.extreme(x, false, 0));
    add("argmax", matrix, x -> x.argmax(1), x -> copy(Reductions.argExtreme(x, true, 1)));
    add("argmin", matrix, x -> x.argmin(0), x -> copy(Reductions.argExtreme(x, false, 0)));
    add("argsort", matrix, x -> x.argsort(0), x -> copy(Reductions.argsort(x, false, ROWS, 0)));
    add("topK", matrix, x -> x.topK(5, 1).indices(), x -> copy(Reductions.argsort(x, true, 5, 1)));
    add("cumsum", matrix, x -> x.cumsum(1), x -> Reductions.cumsum(x, 1));
    add("softmax", matrix, x -> x.softmax(1), x -> Normalization.softmax(x, 1));
    add("logSoftmax", matrix, x -> x.logSoftmax(1), x -> Normalization.logSoftmax(x, 1));
    add("l2Normalize", matrix, x -> x.l2Normalize(1), x -> Normalization.l2Normalize(x, 1));
    add("layerNorm", matrix, x -> x.layerNorm(1, 1e-5), x -> Normalization.layerNorm(x, 1, 1e-5));
  }

  private void addMovement() {
    add("transpose", matrix, x -> x.transpose(), x -> copy(Movement.transpose(x)));
    add("slice", matrix, x -> x.slice(1, 150, 9, -3), x -> copy(Movement.slice(x, 1, 150, 9, -3)));
    add("flip", matrix, x -> x.flip(0), x -> copy(Movement.flip(x, 0)));
    add("tile", matrix, x -> x.tile(2, 3), x -> copy(Movement.tile(x, 2, 3)));
    add(
        "concat",
        matrix,
        uniform(-1, 1, ROWS, 7),
        (a, b) -> a.concat(1, b),
        (a, b) -> copy(Movement.concat(List.of(a, b), 1)));

    Dense rows = Dense.ofIntegers(DType.INT64, Dims.of(2 * ROWS), i -> random.nextInt(ROWS));
    add("gather", matrix, rows, (x, i) -> x.gather(i, 0), (x, i) -> copy(Indexing.gather(x, i, 0)));
    Dense updates = uniform(-1, 1, rows.size(), COLUMNS);
    all.add(
        new Computation(
            "scatterAdd",
            List.of(matrix, rows, updates),
            in -> in.get(0).scatterAdd(in.get(1), in.get(2), 0),
            Indexing.scatterAdd(matrix, rows, updates, 0)));
  }

  private void addImages() {
    Window window = Window.of(3, 3).stride(2).padding(1);
    Dense images = uniform(-1, 1, 2, 3, HEIGHT, WIDTH);
    Dense columns = Images.im2col(images, window);
    add("im2col", images, x -> x.im2col(window), x -> copy(columns));
    add(
        "col2im",
        columns,
        x -> x.col2im(HEIGHT, WIDTH, window),
        x -> Images.col2im(x, HEIGHT, WIDTH, window));
    add(
        "conv2d",
        images,
        uniform(-1, 1, 5, 3, 3, 3),
        (x, w) -> x.conv2d(w, window),
        (x, w) -> Images.conv2d(x, w, window));
    add("maxPool2d", images, x -> x.maxPool2d(window), x -> Images.maxPool2d(x, window));
    add("avgPool2d", images, x -> x.avgPool2d(window), x -> Images.avgPool2d(x, window));
  }

  private void addNarrow() {
    for (DType dtype : List.of(DType.FLOAT16, DType.BFLOAT16)) {
      add("cast to " + dtype, matrix, x -> x.cast(dtype), x -> copy(x.cast(dtype)));
      add(
          "mul of " + dtype,
          matrix.cast(dtype),
          x -> x.mul(x),
          x -> copy(Dense.ofReals(dtype, x.dims(), i -> x.real(i) * x.real(i))));
      add(
          "matmul by " + dtype,
          matrix,
          uniform(-1, 1, COLUMNS, 2 * ROWS).cast(dtype),
          Tensor::matmul,
          (x, w) -> Matmul.of(x, w.cast(DType.FLOAT32)));
    }
    Dense bytes = Dense.ofIntegers(DType.UINT8, matrix.dims(), i -> random.nextInt());
    add(
        "add of uint8",
        bytes,
        x -> x.add(x),
        x -> copy(Dense.ofIntegers(DType.UINT8, x.dims(), i -> 2 * x.cell(i))));
    add(
        "sum of int8",
        bytes.cast(DType.INT8),
        x -> x.sum(1),
        x -> Reductions.sum(x.cast(DType.INT32), 1));
  }

  private void add(
      String name, Dense x, UnaryOperator<Tensor> op, Function<Dense, Expected> reference) {
    all.add(new Computation(name, List.of(x), in -> op.apply(in.get(0)), reference.apply(x)));
  }

  private void add(
      String name,
      Dense a,
      Dense b,
      BinaryOperator<Tensor> op,
      BiFunction<Dense, Dense, Expected> reference) {
    all.add(
        new Computation(
            name, List.of(a, b), in -> op.apply(in.get(0), in.get(1)), reference.apply(a, b)));
  }

  private Dense uniform(double min, double max, int... dims) {
    return Dense.ofReals(DType.FLOAT32, dims, i -> min + (max - min) * random.nextDouble());
  }
}
