package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.INTEGERS;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.internal.transfer.Downloads;

/**
 * The two forms of {@code repeat}: a broadcast for one count, and a gather for a tensor of them.
 */
final class Repeats {
  private static final String OP = "repeat";

  private Repeats() {}

  static Tensor evenly(Tensor receiver, long count, int axis) {
    Value x = Value.open(OP, receiver);
    int along = Checks.axis(OP, x.shape(), axis);
    Checks.atLeast(OP, "count", count, 0);
    Shape shape = resultOf(x, along, new long[] {count});
    long entries = Shapes.product(x.shape(), 0, along + 1);
    long inner = Shapes.product(x.shape(), along + 1, shape.rank());
    return shape.size() == 0
        ? empty(x, shape)
        : Composition.of(
            x.core,
            OP,
            () ->
                x.reshape(entries, 1, inner)
                    .broadcastTo(Shape.of(entries, count, inner))
                    .reshape(shape));
  }

  static Tensor byCounts(Tensor receiver, Tensor counts, int axis) {
    Value x = Value.open(OP, receiver);
    int along = Checks.axis(OP, x.shape(), axis);
    long[] times = read(x.core.own(OP, "counts", counts), x.shape().dim(along));
    Shape shape = resultOf(x, along, times);
    if (shape.size() == 0) {
      return empty(x, shape);
    }
    int[] entries = x.core.allocating(OP, () -> new int[(int) shape.dim(along)]);
    for (int entry = 0, start = 0; start < entries.length; entry++) {
      int end = start + (int) times[times.length == 1 ? 0 : entry];
      Arrays.fill(entries, start, end, entry);
      start = end;
    }
    return IndexingOps.pick(OP, x, Shapes.around(x.shape(), along), entries, shape);
  }

  private static long[] read(Value counts, long length) {
    INTEGERS.check(OP, "the dtype of counts", counts.dtype());
    Shape shape = counts.shape();
    if (shape.rank() > 1 || (shape.size() != 1 && shape.size() != length)) {
      throw Checks.invalid(
          OP, "the shape of counts", shape, Shape.of(length) + ", or a single count");
    }
    long[] times = (long[]) Downloads.array(OP, counts, Layout.ROW_MAJOR, DType.INT64);
    for (int i = 0; i < times.length; i++) {
      if (times[i] < 0) {
        throw Checks.invalid(OP, "element " + i + " of counts", times[i], "0 or more");
      }
    }
    return times;
  }

  /** Takes a count for each entry, or one for all. */
  private static Shape resultOf(Value x, int axis, long[] times) {
    long length =
        Shapes.exact(
            OP,
            () ->
                times.length == 1
                    ? Math.multiplyExact(times[0], x.shape().dim(axis))
                    : Arrays.stream(times).reduce(0, Math::addExact));
    Shape shape = Shapes.withDim(OP, x.shape(), axis, length);
    x.core.checkResult(OP, x.dtype(), shape);
    return shape;
  }

  private static Tensor empty(Value x, Shape shape) {
    return Constants.zeros(x.core, OP, x.dtype(), shape).flatIn(x);
  }
}
