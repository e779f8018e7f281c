package org.isotensor.internal.ops;

import java.util.stream.IntStream;
import org.isotensor.PadMode;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;

/**
 * The padding of one axis with copies of its own entries. Only the borders are gathered and
 * scattered, since the entries between them move faster as one block.
 *
 * @param length that of the axis without its borders
 */
record Borders(PadMode mode, int axis, int before, int length, int after) {
  private static final String OP = "pad";

  static Tensor pad(Tensor receiver, long[] before, long[] after, PadMode mode) {
    Value whole = Value.open(OP, receiver);
    Checks.notNull(OP, "mode", mode);
    return JoinOps.padEachAxis(
        whole,
        before,
        after,
        (x, axis) -> {
          long length = x.shape().dim(axis);
          if (length == 0) {
            throw Checks.invalid(
                OP, "the tensor's shape", whole.shape(), "entries to copy along axis " + axis);
          }
          if (x.shape().size() == 0) {
            Shape shape = Shapes.withDim(OP, x.shape(), axis, before[axis] + length + after[axis]);
            return Constants.zeros(x.core, OP, x.dtype(), shape).flatIn(x);
          }
          return new Borders(mode, axis, (int) before[axis], (int) length, (int) after[axis])
              .around(x);
        });
  }

  private Value around(Value x) {
    int[] head = x.core.allocating(OP, () -> head().toArray());
    int[] tail = x.core.allocating(OP, () -> tail().toArray());
    return Composition.unrecorded(x.core, OP, () -> pick(x, head).concat(axis, x, pick(x, tail)))
        .derive(x, this::fold);
  }

  private Tensor pick(Value x, int[] entries) {
    Shape shape = Shapes.withDim(OP, x.shape(), axis, entries.length);
    return IndexingOps.pick(OP, x, Shapes.around(x.shape(), axis), entries, shape);
  }

  /** Adds the gradient of each entry of the borders to that of the entry which it copies. */
  private Tensor fold(Tensor gradient) {
    int end = before + length;
    Value middle = Value.of(gradient.slice(axis, before, end));
    Tensor borders =
        gradient.slice(axis, 0, before).concat(axis, gradient.slice(axis, end, Long.MAX_VALUE));
    int[] entries = middle.core.allocating(OP, () -> IntStream.concat(head(), tail()).toArray());
    return IndexingOps.scatter(
        middle, Shapes.around(middle.shape(), axis), entries, Value.of(borders));
  }

  private IntStream head() {
    return IntStream.range(-before, 0).map(this::source);
  }

  private IntStream tail() {
    return IntStream.range(length, length + after).map(this::source);
  }

  /** Returns the entry that appears at a place outside the axis. */
  private int source(int place) {
    int last = length - 1;
    return switch (mode) {
      case REFLECT -> last == 0 ? 0 : last - (int) Math.abs(Math.floorMod(place, 2L * last) - last);
      case EDGE -> place < 0 ? 0 : last;
      case WRAP -> Math.floorMod(place, length);
    };
  }
}
