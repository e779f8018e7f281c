package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;
import static org.isotensor.internal.shape.DTypeSet.TOTALS;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Scan;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Widening;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Reduced;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Kernels;

/** Sums, means and extremes over any set of axes, and what runs along one axis. */
public interface ReductionOps extends Tensor {
  Operation SUM = Operation.of("sum", ANY, x -> x.sum(1)).withKernelFor(TOTALS);

  @Override
  default Tensor sum() {
    return sum(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor sum(int... axes) {
    return sum(this, axes, /* keepDims= */ false);
  }

  @Override
  default Tensor sumKeepDims() {
    return sumKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor sumKeepDims(int... axes) {
    return sum(this, axes, /* keepDims= */ true);
  }

  private static Tensor sum(Tensor receiver, int[] axes, boolean keepDims) {
    Value x = SUM.receiver(receiver);
    Reduced over = Reduced.of(SUM.name(), x.shape(), axes, keepDims);
    if (x.isNarrow() && x.dtype().isInteger() && over.count() > 1) {
      // A copy in int64 would take eight times their memory.
      return Composition.of(
          x.core, SUM.name(), () -> sum(Widening.of(SUM.name(), x, DType.INT64), axes, keepDims));
    }
    if (!SUM.hasKernelFor(x)) {
      return SUM.inDType(DType.INT64, x, wide -> sum(wide, axes, keepDims));
    }
    if (x.isNarrow()) {
      return Narrow.compose(SUM.name(), x, wide -> sum(wide, axes, keepDims));
    }
    Shape whole = x.shape();
    Value y =
        whole.size() == 0
            ? Constants.zeros(x.core, SUM.name(), x.dtype(), over.result())
            : reduce(SUM.name(), x, over, Kernels::sum);
    return y.derive(x, g -> g.reshape(over.kept()).broadcastTo(whole));
  }

  @Override
  default Tensor mean() {
    return mean(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor mean(int... axes) {
    return meanOver(axes, /* keepDims= */ false);
  }

  @Override
  default Tensor meanKeepDims() {
    return meanKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor meanKeepDims(int... axes) {
    return meanOver(axes, /* keepDims= */ true);
  }

  private Tensor meanOver(int[] axes, boolean keepDims) {
    String op = "mean";
    Value x = Value.open(op, this, FLOATS);
    long count = Reduced.of(op, shape(), axes, keepDims).count();
    return Narrow.compose(op, x, wide -> sum(wide, axes, keepDims).div(count));
  }

  Operation MAX = Operation.of("max", ANY, x -> x.max(1)).withKernelFor(NUMBERS);

  @Override
  default Tensor max() {
    return max(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor max(int... axes) {
    return extreme(MAX, Extreme.MAX, this, axes, /* keepDims= */ false);
  }

  @Override
  default Tensor maxKeepDims() {
    return maxKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor maxKeepDims(int... axes) {
    return extreme(MAX, Extreme.MAX, this, axes, /* keepDims= */ true);
  }

  Operation MIN = Operation.of("min", ANY, x -> x.min(1)).withKernelFor(NUMBERS);

  @Override
  default Tensor min() {
    return min(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor min(int... axes) {
    return extreme(MIN, Extreme.MIN, this, axes, /* keepDims= */ false);
  }

  @Override
  default Tensor minKeepDims() {
    return minKeepDims(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor minKeepDims(int... axes) {
    return extreme(MIN, Extreme.MIN, this, axes, /* keepDims= */ true);
  }

  private static Tensor extreme(
      Operation operation, Extreme which, Tensor receiver, int[] axes, boolean keepDims) {
    String op = operation.name();
    Value x = operation.receiver(receiver);
    Reduced over = Reduced.of(op, x.shape(), axes, keepDims);
    if (over.count() == 0) {
      throw Checks.invalid(
          op, "the tensor's shape", x.shape(), "elements along the axes " + Arrays.toString(axes));
    }
    if (!operation.hasKernelFor(x)) {
      return operation.inDType(
          DType.INT32, x, ints -> extreme(operation, which, ints, axes, keepDims).cast(DType.BOOL));
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> extreme(operation, which, wide, axes, keepDims));
    }
    Value y = reduce(op, x, over, (kernels, in) -> kernels.extreme(which, in));
    return y.derive(
        x,
        x,
        y,
        (g, all, best) -> {
          // If there is a NaN, that is the extreme, and equals nothing.
          Tensor ties = all.eq(best.reshape(over.kept())).or(all.ne(all));
          Tensor count = ties.cast(all.dtype()).sumKeepDims(over.axes());
          return ties.where(g.reshape(over.kept()).div(count), 0);
        });
  }

  Operation CUMSUM = Operation.of("cumsum", ANY, x -> x.cumsum(1)).withKernelFor(TOTALS);

  @Override
  default Tensor cumsum(int axis) {
    String op = CUMSUM.name();
    Value x = CUMSUM.receiver(this);
    Shape lanes = Shapes.around(shape(), Checks.axis(op, shape(), axis));
    if (!CUMSUM.hasKernelFor(x)) {
      return CUMSUM.inDType(DType.INT64, x, wide -> wide.cumsum(axis));
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> wide.cumsum(axis));
    }
    return Launch.like(x, op, shape(), lanes)
        .run(x, lanes, Kernels::cumsum)
        .derive(x, g -> g.flip(axis).cumsum(axis).flip(axis));
  }

  @Override
  default Tensor cumsum(int axis, Scan scan) {
    return Scans.SUMS.apply(this, axis, scan);
  }

  @Override
  default Tensor cumprod(int axis) {
    return cumprod(axis, Scan.INCLUSIVE);
  }

  @Override
  default Tensor cumprod(int axis, Scan scan) {
    return Scans.PRODUCTS.apply(this, axis, scan);
  }

  @Override
  default Tensor diff(int axis) {
    return diff(axis, 1);
  }

  @Override
  default Tensor diff(int axis, int order) {
    return Differences.of(this, axis, order);
  }

  /** Reduces each run of neighbouring axes with one kernel call, the innermost run first. */
  private static Value reduce(String op, Value x, Reduced over, Launch.UnaryKernel kernel) {
    Shape dims = x.shape();
    int end = dims.rank();
    while (end > 0 && !(over.has(end - 1) && dims.dim(end - 1) > 1)) {
      end--;
    }
    if (end == 0) {
      return x.alias(op, over.result());
    }
    int start = end - 1;
    // An axis that stays ends the run even if its length is 1, or a batch of one would differ.
    while (start > 0 && over.has(start - 1)) {
      start--;
    }
    Shape lanes = Shapes.around(dims, start, end);
    Shape stored = Shape.of(lanes.dim(0), lanes.dim(2));
    // The host has read narrow elements before an engine would have their widened copy.
    boolean isOffered = !x.isWidened();
    if (stored.size() == over.result().size()) {
      return Launch.like(x, op, over.result(), stored).offeredIf(isOffered).run(x, lanes, kernel);
    }
    long[] left = dims.toLongArray();
    Arrays.fill(left, start, end, 1);
    try (Value partial =
        Launch.like(x, op, Shape.of(left), stored).offeredIf(isOffered).run(x, lanes, kernel)) {
      return reduce(op, partial, over, kernel);
    }
  }
}
