package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;

/**
 * The elements of a tensor that a user's indices name, once those are checked.
 *
 * @param lanes the tensor's shape as {@code [outer, n, inner]}
 * @param entries of axis 1 of that shape
 * @param shape that of the elements, when they are gathered
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Targets(String op, Shape lanes, int[] entries, Shape shape) {
  /** Those of {@code takeAlongAxis}. */
  static Targets alongAxis(String op, Value x, Tensor indices, int axis) {
    int along = Checks.axis(op, x.shape(), axis);
    Value own = Indices.own(op, x.core, indices);
    Shape shape = Indices.takenAlong(op, own, x.shape(), along);
    x.core.checkResult(op, x.dtype(), shape);
    // Indices that repeat along the last axes name whole rows, and need no entry for each element.
    int end = shape.rank();
    while (end > along + 1 && own.shape().dim(end - 1) == 1 && shape.size() > 0) {
      end--;
    }
    try (Value rows = own.alias(op, start(op, own.shape(), end))) {
      int[] entries =
          Indices.flatten(op, rows, start(op, x.shape(), end), along, start(op, shape, end));
      return new Targets(op, Shapes.around(x.shape(), 0, end), entries, shape);
    }
  }

  /** Those that one tensor of indices for each axis from {@code axis} on names. */
  static Targets at(String op, Value x, List<Tensor> indices, int axis) {
    int first = Checks.axis(op, x.shape(), axis);
    int count = Checks.notNull(op, "indices", indices).size();
    int most = x.shape().rank() - first;
    if (count < 1 || count > most) {
      throw Checks.invalid(
          op,
          "the number of tensors in indices",
          count,
          "1 to " + most + ", for the axes of " + x.shape() + " from " + axis + " on");
    }
    List<Value> own = new ArrayList<>();
    Shape together = Shapes.SCALAR;
    for (int i = 0; i < count; i++) {
      own.add(Indices.own(op, nameOf(i), x.core, indices.get(i)));
      together = Broadcast.shapeOf(op, together, own.get(i).shape());
    }
    Shape shape = Shapes.splice(op, x.shape(), first, first + count, together.toLongArray());
    x.core.checkResult(op, x.dtype(), shape);
    int[] entries = flatten(op, own, x.shape(), first, shape.size() == 0 ? shape : together);
    Shape lanes = Shapes.around(x.shape(), first, first + count);
    return new Targets(op, lanes, entries, shape);
  }

  /** Gathers these elements from a tensor of the size of the one that they were checked for. */
  Value in(Tensor source) {
    return IndexingOps.pick(op, Value.of(source), lanes, entries, shape);
  }

  /** Returns the shape of the gathered elements as {@code [outer, entries, inner]}. */
  Shape gatheredLanes() {
    return Shapes.withDim(op, lanes, 1, entries.length);
  }

  /** Returns some of the entries that these were gathered into. */
  Targets amongGathered(int[] some) {
    Shape all = gatheredLanes();
    return new Targets(op, all, some, Shapes.withDim(op, all, 1, some.length));
  }

  private static int[] flatten(
      String op, List<Value> indices, Shape source, int first, Shape together) {
    int[] flat = indices.get(0).core.allocating(op, () -> new int[(int) together.size()]);
    for (int i = 0; i < indices.size(); i++) {
      long length = source.dim(first + i);
      int[] read = Indices.read(op, nameOf(i), indices.get(i), length);
      int[] spread = Indices.spread(op, indices.get(i), read, together);
      for (int entry = 0; entry < flat.length; entry++) {
        flat[entry] = flat[entry] * (int) length + spread[entry];
      }
    }
    return flat;
  }

  private static String nameOf(int position) {
    return "indices[" + position + "]";
  }

  private static Shape start(String op, Shape shape, int end) {
    return Shapes.splice(op, shape, end, shape.rank());
  }
}
