package org.isotensor.internal.core;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.spi.Kernels;

/**
 * Operations that copy one tensor's elements into another order, or some of them, or several times.
 */
final class MovementOps {
  private MovementOps() {}

  static CoreTensor transpose(CoreTensor x) {
    int rank = x.shape().rank();
    return transpose(x, IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray());
  }

  static CoreTensor transpose(CoreTensor x, int[] permutation) {
    String op = "transpose";
    x.checkOpen(op);
    int rank = x.shape().rank();
    int[] order = Checks.notNull(op, "permutation", permutation).clone();
    if (order.length != rank) {
      throw Checks.invalid(
          op,
          "permutation",
          Arrays.toString(order),
          "each of the " + rank + " axes of " + x.shape() + " once");
    }
    Checks.axes(op, x, order);
    Arrays.setAll(order, i -> Checks.axis(op, order[i], rank));
    Shape shape = Permutation.apply(x.shape(), order);
    Permutation merged = Permutation.merge(x.shape(), order);
    if (merged.isIdentity()) {
      return ShapeOps.view(op, x, shape);
    }
    Shape stored = merged.result();
    CoreTensor y =
        Launch.like(x, op, shape, stored)
            .run(
                x, merged.source(), (kernels, in) -> kernels.transpose(in, merged.order(), stored));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.transpose(Permutation.inverse(order)));
    }
    return y;
  }

  static CoreTensor broadcastTo(CoreTensor x, Shape shape) {
    String op = "broadcastTo";
    x.checkOpen(op);
    if (!Broadcast.shapeOf(op, x.shape(), Checks.notNull(op, "shape", shape)).equals(shape)) {
      throw Checks.invalid(op, "shape", shape, "one that " + x.shape() + " broadcasts to");
    }
    if (shape.size() == x.shape().size()) {
      return ShapeOps.view(op, x, shape);
    }
    Broadcast merged = Broadcast.merge(shape, x.shape());
    CoreTensor y =
        Launch.like(x, op, shape, merged.result())
            .run(
                x,
                merged.operands().get(0),
                (kernels, in) -> kernels.broadcast(in, merged.result()));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g);
    }
    return y;
  }

  static CoreTensor slice(CoreTensor x, int axis, long start, long stop, long step) {
    String op = "slice";
    int along = Checks.axis(op, x, axis);
    if (step == 0) {
      throw Checks.invalid(op, "step", step, "anything else");
    }
    long length = x.shape().dim(along);
    long first = clamp(start, length, step);
    long end = clamp(stop, length, step);
    long distance = step > 0 ? end - first : first - end;
    long count = distance <= 0 ? 0 : Math.abs((distance - 1) / step) + 1;
    if (count <= 1) {
      return take(x, along, count == 0 ? 0 : first, count, 1);
    }
    if (step > 0) {
      return take(x, along, first, count, step);
    }
    return x.core.compose(
        () -> take(x, along, first + (count - 1) * step, count, -step).flip(along));
  }

  static CoreTensor flip(CoreTensor x, int[] axes) {
    String op = "flip";
    boolean[] flipped = Checks.axes(op, x, axes);
    return x.core.compose(
        () -> {
          CoreTensor result = ShapeOps.view(op, x, x.shape());
          for (int axis = 0; axis < flipped.length; axis++) {
            if (flipped[axis] && x.shape().dim(axis) > 1) {
              result = flipAxis(result, axis);
            }
          }
          return result;
        });
  }

  static CoreTensor tile(CoreTensor x, int[] repeats) {
    String op = "tile";
    x.checkOpen(op);
    int rank = Math.max(x.shape().rank(), Checks.notNull(op, "repeats", repeats).length);
    long[] dims = new long[rank];
    long[] times = new long[rank];
    long[] tiled = new long[rank];
    for (int axis = 0; axis < rank; axis++) {
      int given = axis - (rank - repeats.length);
      long dim = Shapes.aligned(x.shape(), axis, rank);
      long count = given < 0 ? 1 : repeats[given];
      Checks.atLeast(op, "an entry of repeats", count, 0);
      dims[axis] = dim;
      times[axis] = count;
      tiled[axis] = Shapes.exact(op, () -> Math.multiplyExact(dim, count));
    }
    Shape shape = Shapes.of(op, tiled);
    x.core.checkResult(op, x.dtype(), shape);
    return x.core.compose(
        () -> {
          if (shape.size() == 0) {
            return x.reshape(1, x.shape().size()).slice(0, 0, 0).reshape(shape);
          }
          CoreTensor result = x;
          for (int axis = rank - 1; axis >= 0; axis--) {
            long outer = Shapes.product(Shape.of(dims), 0, axis);
            long inner = result.shape().size() / outer;
            result =
                result.reshape(outer, 1, inner).broadcastTo(Shape.of(outer, times[axis], inner));
          }
          return result.reshape(shape);
        });
  }

  static CoreTensor diag(CoreTensor x) {
    String op = "diag";
    x.checkOpen(op);
    Shape shape = x.shape();
    if (shape.rank() == 2) {
      long step = shape.dim(1) + 1;
      return x.core.compose(
          () ->
              x.reshape(shape.size())
                  .slice(0, 0, Math.min(shape.dim(0), shape.dim(1)) * step, step));
    }
    Checks.rank(op, "the tensor", shape, 1, "a vector or a matrix");
    long n = shape.dim(0);
    x.core.checkResult(op, x.dtype(), Shape.of(n, n));
    // Rows of n + 1 elements, read as rows of n, put each first element one column further right.
    return x.core.compose(
        () ->
            x.reshape(n, 1)
                .pad(new long[2], new long[] {0, n})
                .reshape(n * (n + 1))
                .slice(0, 0, n * n)
                .reshape(n, n));
  }

  /** Takes {@code count} entries of an axis, all of them in range, by a positive step. */
  private static CoreTensor take(CoreTensor x, int axis, long start, long count, long step) {
    String op = "slice";
    Shape whole = x.shape();
    if (count == whole.dim(axis)) {
      return ShapeOps.view(op, x, whole);
    }
    Shape shape = Shapes.withDim(op, whole, axis, count);
    Shape stored = Shapes.around(shape, axis);
    CoreTensor y =
        Launch.like(x, op, shape, stored)
            .run(
                x,
                Shapes.around(whole, axis),
                (kernels, in) -> kernels.slice(in, start, step, stored));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(
          x,
          g ->
              step == 1 || whole.size() == 0
                  ? JoinOps.padAxis(op, g, axis, start, whole.dim(axis) - start - count, 0L)
                  : IndexingOps.scatterOntoZeros(
                      g,
                      IntStream.range(0, (int) count).map(i -> (int) (start + i * step)).toArray(),
                      whole,
                      Shapes.around(whole, axis)));
    }
    return y;
  }

  private static CoreTensor flipAxis(CoreTensor x, int axis) {
    Shape lanes = Shapes.around(x.shape(), axis);
    CoreTensor y = Launch.like(x, "flip", x.shape(), lanes).run(x, lanes, Kernels::flip);
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> flipAxis(g, axis));
    }
    return y;
  }

  /**
   * Python's rule: going backwards, the bounds run from the last index to just before the first.
   */
  private static long clamp(long index, long length, long step) {
    long lowest = step > 0 ? 0 : -1;
    return Math.max(lowest, Math.min(length + lowest, index < 0 ? index + length : index));
  }
}
