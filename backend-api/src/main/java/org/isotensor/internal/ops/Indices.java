package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.INTEGERS;

import java.util.Arrays;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Downloads;

/** A user's indices, which are read and checked on the host: engines do not check them. */
final class Indices {
  private Indices() {}

  static Value own(String op, Core core, Tensor indices) {
    return own(op, "indices", core, indices);
  }

  static Value own(String op, String argument, Core core, Tensor indices) {
    Value own = core.own(op, argument, indices);
    INTEGERS.check(op, "the dtype of " + argument, own.dtype());
    return own;
  }

  /** Returns indices into {@code length} entries, counted from the start. */
  static int[] read(String op, Value indices, long length) {
    return read(op, "indices", indices, length);
  }

  static int[] read(String op, String argument, Value indices, long length) {
    int[] checked = indices.core.allocating(op, () -> new int[(int) indices.shape().size()]);
    Downloads.forEachInteger(
        op,
        indices,
        (i, given) -> {
          if (given < -length || given >= length) {
            throw Checks.invalid(
                op,
                "element " + i + " of " + argument,
                given,
                length == 0 ? "none, since the axis is empty" : -length + " to " + (length - 1));
          }
          checked[i] = (int) (given < 0 ? given + length : given);
        });
    return checked;
  }

  /** Returns the shape of what indices of the source's rank take along one of its axes. */
  static Shape takenAlong(String op, Value indices, Shape source, int along) {
    Shape own = indices.shape();
    Checks.rank(op, "indices", own, source.rank(), "the rank of " + source);
    return Broadcast.shapeOf(op, Shapes.withDim(op, source, along, own.dim(along)), own);
  }

  /** Turns indices along one axis into row-major indices of the source, one for each result. */
  static int[] flatten(String op, Value indices, Shape source, int along, Shape result) {
    int[] entries = spread(op, indices, read(op, indices, source.dim(along)), result);
    int[] strides = strides(source, result.rank());
    int stride = strides[along];
    strides[along] = 0;
    int[] flat = offsets(op, indices.core, result, strides);
    for (int i = 0; i < flat.length; i++) {
      flat[i] += entries[i] * stride;
    }
    return flat;
  }

  /** Broadcasts what was read from a tensor of indices. */
  static int[] spread(String op, Value indices, int[] read, Shape result) {
    if (read.length == result.size()) {
      return read;
    }
    int[] spread = offsets(op, indices.core, result, strides(indices.shape(), result.rank()));
    Arrays.setAll(spread, i -> read[spread[i]]);
    return spread;
  }

  /** Returns where each element of a shape lies, by these distances along its axes. */
  private static int[] offsets(String op, Core core, Shape shape, int[] strides) {
    int[] offsets = core.allocating(op, () -> new int[(int) shape.size()]);
    int filled = Math.min(1, offsets.length);
    for (int axis = shape.rank() - 1; axis >= 0; axis--) {
      int end = (int) (filled * shape.dim(axis));
      for (int i = filled; i < end; i++) {
        offsets[i] = offsets[i - filled] + strides[axis];
      }
      filled = end;
    }
    return offsets;
  }

  /** Returns the strides of a shape that broadcasts to one of this rank. */
  private static int[] strides(Shape shape, int rank) {
    int[] strides = new int[rank];
    long stride = 1;
    for (int axis = rank - 1; axis >= 0; axis--) {
      long length = Shapes.aligned(shape, axis, rank);
      strides[axis] = length == 1 ? 0 : (int) stride;
      stride *= length;
    }
    return strides;
  }
}
