package org.isotensor.internal.core;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Kernels;

/** Sums, means and extremes over any set of axes, and running sums. */
final class ReductionOps {
  private ReductionOps() {}

  static CoreTensor sum(String op, CoreTensor x, int[] axes, boolean keepDims) {
    boolean[] reduced = Checks.axes(op, x, axes);
    if (!kernelSums(x.dtype())) {
      return x.core.compose(() -> sum(op, UnaryOps.cast(op, x, DType.INT64), axes, keepDims));
    }
    Shape whole = x.shape();
    Shape kept = withOnes(whole, reduced);
    Shape shape = keepDims ? kept : Shapes.without(whole, reduced);
    CoreTensor y =
        whole.size() == 0
            ? Constants.zeros(x.core, op, x.dtype(), shape)
            : reduce(op, x, reduced, shape, Kernels::sum);
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.reshape(kept).broadcastTo(whole));
    }
    return y;
  }

  static CoreTensor mean(CoreTensor x, int[] axes, boolean keepDims) {
    String op = "mean";
    Checks.floats(op, x);
    boolean[] reduced = Checks.axes(op, x, axes);
    long count = count(x.shape(), reduced);
    return x.core.compose(() -> sum(op, x, axes, keepDims).div(count));
  }

  static CoreTensor extreme(Extreme which, CoreTensor x, int[] axes, boolean keepDims) {
    String op = OpNames.of(which);
    boolean[] reduced = Checks.axes(op, x, axes);
    if (count(x.shape(), reduced) == 0) {
      throw Checks.invalid(
          op, "the tensor's shape", x.shape(), "elements along the axes " + Arrays.toString(axes));
    }
    if (x.dtype() == DType.BOOL) {
      return UnaryOps.onIntegers(
          op, x, ints -> extreme(which, ints, axes, keepDims).cast(DType.BOOL));
    }
    Shape kept = withOnes(x.shape(), reduced);
    Shape shape = keepDims ? kept : Shapes.without(x.shape(), reduced);
    CoreTensor y = reduce(op, x, reduced, shape, (kernels, in) -> kernels.extreme(which, in));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      int[] named = axes.clone();
      derivation.from(
          x,
          x,
          y,
          (g, all, best) -> shareAmongTies(g.reshape(kept), all, best.reshape(kept), named));
    }
    return y;
  }

  /** Splits the gradient of an extreme equally among the elements that reach it. */
  static CoreTensor shareAmongTies(CoreTensor g, CoreTensor all, CoreTensor best, int... axes) {
    CoreTensor ties = all.eq(best);
    return ties.where(g.div(ties.cast(all.dtype()).sumKeepDims(axes)), 0);
  }

  static CoreTensor cumsum(CoreTensor x, int axis) {
    String op = "cumsum";
    Shape lanes = Shapes.around(x.shape(), Checks.axis(op, x, axis));
    if (!kernelSums(x.dtype())) {
      return x.core.compose(() -> cumsum(UnaryOps.cast(op, x, DType.INT64), axis));
    }
    CoreTensor y = Launch.like(x, op, x.shape(), lanes).run(x, lanes, Kernels::cumsum);
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.flip(axis).cumsum(axis).flip(axis));
    }
    return y;
  }

  static boolean kernelSums(DType dtype) {
    return dtype.isFloat() || dtype == DType.INT64;
  }

  /** Reduces each run of neighbouring axes with one kernel call, the innermost run first. */
  private static CoreTensor reduce(
      String op, CoreTensor x, boolean[] reduced, Shape shape, Launch.UnaryKernel kernel) {
    Shape dims = x.shape();
    int end = dims.rank();
    while (end > 0 && !(reduced[end - 1] && dims.dim(end - 1) > 1)) {
      end--;
    }
    if (end == 0) {
      return x.alias(op, shape);
    }
    int start = end - 1;
    while (start > 0 && (reduced[start - 1] || dims.dim(start - 1) == 1)) {
      start--;
    }
    Shape lanes = Shapes.around(dims, start, end);
    Shape stored = Shape.of(lanes.dim(0), lanes.dim(2));
    if (stored.size() == shape.size()) {
      return Launch.like(x, op, shape, stored).run(x, lanes, kernel);
    }
    long[] left = dims.toLongArray();
    Arrays.fill(left, start, end, 1);
    try (CoreTensor partial = Launch.like(x, op, Shape.of(left), stored).run(x, lanes, kernel)) {
      return reduce(op, partial, reduced, shape, kernel);
    }
  }

  private static Shape withOnes(Shape shape, boolean[] reduced) {
    long[] dims = shape.toLongArray();
    Arrays.setAll(dims, axis -> reduced[axis] ? 1 : dims[axis]);
    return Shape.of(dims);
  }

  private static long count(Shape shape, boolean[] reduced) {
    long count = 1;
    for (int axis = 0; axis < reduced.length; axis++) {
      count *= reduced[axis] ? shape.dim(axis) : 1;
    }
    return count;
  }
}
