package org.isotensor.internal.ops;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.GridIndexing;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Route;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;

/** The operations of a backend that lay out a regular pattern. */
public final class Grids {
  private Grids() {}

  public static Tensor eye(Core core, long rows, long columns, long diagonal, DType dtype) {
    String op = "eye";
    Checks.atLeast(op, "the number of rows", rows, 0);
    Checks.atLeast(op, "the number of columns", columns, 0);
    Shape shape = Shapes.of(op, rows, columns);
    return new Launch(core, op, dtype, shape, shape, Route.HOST)
        .run(pins -> kernels -> core.host.eye(dtype, shape, diagonal));
  }

  public static List<Tensor> meshgrid(Core core, List<Tensor> tensors, GridIndexing indexing) {
    String op = "meshgrid";
    List<Value> vectors = core.ownAll(op, "vectors", "a vector", tensors);
    int rank = vectors.size();
    int[] axes = IntStream.range(0, rank).toArray();
    if (Checks.notNull(op, "indexing", indexing) == GridIndexing.CARTESIAN && rank > 1) {
      axes[0] = 1;
      axes[1] = 0;
    }
    long[] dims = new long[rank];
    for (int i = 0; i < rank; i++) {
      Checks.rank(op, "tensor " + i, vectors.get(i).shape(), 1, "a vector");
      dims[axes[i]] = vectors.get(i).shape().size();
    }
    Shape grid = Shapes.of(op, dims);
    vectors.forEach(vector -> core.checkResult(op, vector.dtype(), grid));
    return Composition.ofSeveral(
        core,
        op,
        () ->
            IntStream.range(0, rank).mapToObj(i -> along(vectors.get(i), axes[i], grid)).toList());
  }

  private static Tensor along(Tensor vector, int axis, Shape grid) {
    long[] dims = new long[grid.rank()];
    Arrays.setAll(dims, i -> i == axis ? grid.dim(axis) : 1);
    return vector.reshape(dims).broadcastTo(grid);
  }

  public static List<Tensor> broadcastTogether(Core core, List<Tensor> tensors) {
    String op = "broadcastTogether";
    List<Value> all = core.ownAll(op, "tensors", "a tensor", tensors);
    Shape shape = Broadcast.shapeOf(op, all.stream().map(Value::shape).toArray(Shape[]::new));
    all.forEach(x -> core.checkResult(op, x.dtype(), shape));
    return Composition.ofSeveral(
        core, op, () -> all.stream().map(x -> x.broadcastTo(shape)).toList());
  }
}
