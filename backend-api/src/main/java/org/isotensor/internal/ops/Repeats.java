package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.INTEGERS;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Route;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.internal.transfer.Downloads;

/** The two forms of {@code repeat}: with one count, and with a tensor of them. */
final class Repeats {
  private static final String OP = "repeat";

  /** Up to this many copies of each single element, a gather is faster than reading a view. */
  private static final int SHORT_RUN = 8;

  private Repeats() {}

  static Tensor evenly(Tensor receiver, long count, int axis) {
    Value x = Value.open(OP, receiver);
    int along = Checks.axis(OP, x.shape(), axis);
    Checks.atLeast(OP, "count", count, 0);
    long[] times = {count};
    Shape shape = resultOf(x, along, times);
    if (shape.size() == 0) {
      return empty(x, shape);
    }
    long outer = Shapes.product(x.shape(), 0, along + 1);
    long inner = Shapes.product(x.shape(), along + 1, shape.rank());
    Shape copies = Shape.of(outer, count, inner);
    Shape original = x.shape();
    Value y =
        inner == 1 && count > 1 && count <= SHORT_RUN
            ? gatherOnHost(x, along, entries(x, times, shape.dim(along)), shape)
            : Composition.unrecorded(
                x.core, OP, () -> x.reshape(outer, 1, inner).broadcastTo(copies).reshape(shape));
    return y.derive(x, g -> g.reshape(copies).sum(1).reshape(original));
  }

  /** An engine's gather of single elements can be slower than the view. */
  private static Value gatherOnHost(Value x, int axis, int[] entries, Shape shape) {
    Shape stored = Shapes.around(shape, axis);
    return new Launch(x.core, OP, x.dtype(), shape, stored, Route.HOST)
        .run(x, Shapes.around(x.shape(), axis), (host, in) -> host.gather(in, entries, stored));
  }

  static Tensor byCounts(Tensor receiver, Tensor counts, int axis) {
    Value x = Value.open(OP, receiver);
    int along = Checks.axis(OP, x.shape(), axis);
    long[] times = read(x.core.own(OP, "counts", counts), x.shape().dim(along));
    Shape shape = resultOf(x, along, times);
    if (shape.size() == 0) {
      return empty(x, shape);
    }
    int[] entries = entries(x, times, shape.dim(along));
    return IndexingOps.pick(OP, x, Shapes.around(x.shape(), along), entries, shape);
  }

  /** Returns the entry that each place of the repeated axis copies. */
  private static int[] entries(Value x, long[] times, long length) {
    int[] entries = x.core.allocating(OP, () -> new int[(int) length]);
    for (int entry = 0, start = 0; start < entries.length; entry++) {
      int end = start + (int) times[times.length == 1 ? 0 : entry];
      Arrays.fill(entries, start, end, entry);
      start = end;
    }
    return entries;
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
