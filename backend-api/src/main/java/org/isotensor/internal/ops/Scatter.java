package org.isotensor.internal.ops;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Operand;

/**
 * The checked arguments of a {@code scatterAdd}.
 *
 * @param lanes the target's shape as {@code [outer, n, inner]}
 * @param entries of axis 1 of that shape
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Scatter(Shape lanes, int[] entries, Value updates) {
  /** A call into the engine for one short row costs about as much as copying so many elements. */
  private static final int COST_OF_A_ROW = 64;

  static Scatter of(Value target, Tensor indices, Tensor updates, int axis) {
    String op = "scatterAdd";
    Shape shape = target.shape();
    int along = Checks.axis(op, shape, axis);
    Value own = Indices.own(op, target.core, indices);
    Value added = target.alike(op, "updates", updates);
    Shape expected = Shapes.splice(op, shape, along, along + 1, own.shape().toLongArray());
    if (!added.shape().equals(expected)) {
      throw Checks.invalid(
          op,
          "the shape of updates",
          added.shape(),
          expected + ", what the indices gather from " + shape);
    }
    return new Scatter(Shapes.around(shape, along), Indices.read(op, own, shape.dim(along)), added);
  }

  /** Returns whether so many entries cost less in place, row by row, than with a copy. */
  static boolean isSparse(Shape lanes, long entries) {
    return entries <= lanes.dim(1) * lanes.dim(2) / COST_OF_A_ROW;
  }

  Tensor copyOf(Tensor target) {
    return IndexingOps.scatter(Value.of(target), lanes, entries, updates);
  }

  /** Takes the handles of the target and of the updates. */
  void inPlace(Rewrites<Object> rewrites, Object target, Object added) {
    rewrites.scatterAdd(
        new Operand<>(target, updates.dtype(), lanes),
        entries,
        new Operand<>(added, updates.dtype(), updates.shape()));
  }
}
