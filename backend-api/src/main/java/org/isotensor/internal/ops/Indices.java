package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.INTEGERS;

import java.util.Arrays;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Downloads;

/** A user's indices, which are read and checked on the host: engines do not check them. */
final class Indices {
  private Indices() {}

  static Value own(String op, Core core, Tensor indices) {
    Value own = core.own(op, "indices", indices);
    INTEGERS.check(op, "the dtype of indices", own.dtype());
    return own;
  }

  /** Returns indices into {@code length} entries, counted from the start. */
  static int[] read(String op, Value indices, long length) {
    int[] checked = indices.core.allocating(op, () -> new int[(int) indices.shape().size()]);
    Downloads.forEachInteger(
        op,
        indices,
        (i, given) -> {
          if (given < -length || given >= length) {
            throw Checks.invalid(
                op,
                "element " + i + " of indices",
                given,
                length == 0 ? "none, since the axis is empty" : -length + " to " + (length - 1));
          }
          checked[i] = (int) (given < 0 ? given + length : given);
        });
    return checked;
  }

  /** Turns indices along one axis into row-major indices of the source, one for each result. */
  static int[] flatten(String op, Value indices, Shape source, int along, Shape result) {
    int[] entries = read(op, indices, source.dim(along));
    int[] flat = indices.core.allocating(op, () -> new int[(int) result.size()]);
    long[] dims = result.toLongArray();
    long[] indexStrides = broadcastStrides(indices.shape());
    long[] sourceStrides = broadcastStrides(source);
    long alongStride = sourceStrides[along];
    sourceStrides[along] = 0;
    for (int i = 0; i < flat.length; i++) {
      long rest = i;
      long inIndices = 0;
      long inSource = 0;
      for (int axis = dims.length - 1; axis >= 0; axis--) {
        long position = rest % dims[axis];
        rest /= dims[axis];
        inIndices += position * indexStrides[axis];
        inSource += position * sourceStrides[axis];
      }
      flat[i] = (int) (inSource + entries[(int) inIndices] * alongStride);
    }
    return flat;
  }

  private static long[] broadcastStrides(Shape shape) {
    long[] strides = new long[shape.rank()];
    Arrays.setAll(
        strides, axis -> shape.dim(axis) == 1 ? 0 : Shapes.product(shape, axis + 1, shape.rank()));
    return strides;
  }
}
