package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Copier;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.Strides;

/** Operations that cut regular parts out of a tensor. */
public interface SliceOps extends Tensor {
  Operation SLICE = Operation.of("slice", ANY, x -> x.slice(1, 1, 2));

  @Override
  default Tensor slice(int axis, long start, long stop) {
    return slice(axis, start, stop, 1);
  }

  @Override
  default Tensor slice(int axis, long start, long stop, long step) {
    String op = SLICE.name();
    Value x = SLICE.receiver(this);
    int along = Checks.axis(op, shape(), axis);
    if (step == 0) {
      throw Checks.invalid(op, "step", step, "anything else");
    }
    long length = shape().dim(along);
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
    return Composition.of(
        x.core, op, () -> take(x, along, first + (count - 1) * step, count, -step).flip(along));
  }

  /**
   * Python's rule: going backwards, the bounds run from the last index to just before the first.
   */
  private static long clamp(long index, long length, long step) {
    long lowest = step > 0 ? 0 : -1;
    return Math.max(lowest, Math.min(length + lowest, index < 0 ? index + length : index));
  }

  /** Takes {@code count} entries of an axis, all of them in range, by a positive step. */
  private static Value take(Value x, int axis, long start, long count, long step) {
    String op = SLICE.name();
    Shape whole = x.shape();
    if (count == whole.dim(axis)) {
      return x.view(op, whole);
    }
    Shape shape = Shapes.withDim(op, whole, axis, count);
    Shape stored = Shapes.around(shape, axis);
    Shape lanes = Shapes.around(whole, axis);
    Strides pending = x.pendingStrides(whole);
    if (pending != null && count > 0 && shreds(pending, pending.slice(axis, start, step, count))) {
      Views.settle(x, op);
    }
    Copier copier =
        new Copier(lanes, stored, (kernels, in) -> kernels.slice(in, start, step, stored));
    return Views.of(x, op, shape, strides -> strides.slice(axis, start, step, count), copier)
        .copiedFrom(x, new Entries.Spaced(lanes, start, step, (int) count));
  }

  /**
   * Returns whether a slice of a view cuts its source's runs very short. Copying each of many such
   * slices would pass over the whole source, while copying the view first does so once.
   */
  private static boolean shreds(Strides view, Strides slice) {
    int shortRun = 32;
    int[] order = view.sourceOrder();
    int run = slice.permute(order).run();
    return run < shortRun && run < slice.size() && run < view.permute(order).run();
  }

  @Override
  default List<Tensor> split(int axis, int parts) {
    String op = "split";
    Value x = Value.open(op, this);
    long length = shape().dim(Checks.axis(op, shape(), axis));
    if (parts < 1 || length % parts != 0) {
      throw Checks.invalid(
          op, "parts", parts, "a positive divisor of " + length + ", the length of axis " + axis);
    }
    return cut(x, axis, parts, part -> length / parts);
  }

  @Override
  default List<Tensor> split(int axis, long[] lengths) {
    String op = "split";
    Value x = Value.open(op, this);
    long length = shape().dim(Checks.axis(op, shape(), axis));
    long left = length;
    for (long part : Checks.notNull(op, "lengths", lengths)) {
      left = part < 0 || left < 0 ? -1 : left - part;
    }
    if (left != 0) {
      throw Checks.invalid(
          op, "lengths", Arrays.toString(lengths), "lengths of 0 or more that add up to " + length);
    }
    return cut(x, axis, lengths.length, part -> lengths[part]);
  }

  private static List<Tensor> cut(Value x, int axis, int parts, IntToLongFunction lengthOf) {
    x.core.checkRoomForTensors("split", parts);
    return Composition.ofSeveral(
        x.core,
        "split",
        () -> {
          List<Tensor> slices = new ArrayList<>(parts);
          long start = 0;
          for (int part = 0; part < parts; part++) {
            long stop = start + lengthOf.applyAsLong(part);
            slices.add(x.slice(axis, start, stop));
            start = stop;
          }
          return slices;
        });
  }

  @Override
  default Tensor diag() {
    String op = "diag";
    Value x = Value.open(op, this);
    Shape shape = shape();
    if (shape.rank() == 2) {
      long step = shape.dim(1) + 1;
      long stop = Math.min(shape.dim(0), shape.dim(1)) * step;
      return Composition.of(x.core, op, () -> reshape(shape.size()).slice(0, 0, stop, step));
    }
    Checks.rank(op, "the tensor", shape, 1, "a vector or a matrix");
    long n = shape.dim(0);
    x.core.checkResult(op, dtype(), Shape.of(n, n));
    // Rows of n + 1 elements, read as rows of n, put each first element one column further right.
    return Composition.of(
        x.core,
        op,
        () ->
            reshape(n, 1)
                .pad(new long[2], new long[] {0, n})
                .reshape(n * (n + 1))
                .slice(0, 0, n * n)
                .reshape(n, n));
  }
}
