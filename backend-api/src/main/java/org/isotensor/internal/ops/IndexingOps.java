package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Tabulation;

/** Operations that take indices. Gathering and scattering are each other's derivative. */
public interface IndexingOps extends Tensor {
  Operation GATHER =
      Operation.of(
          "gather",
          ANY,
          x -> pick("gather", x, Shapes.around(x.shape(), 1), new int[] {1, 0}, x.shape()));

  @Override
  default Tensor gather(Tensor indices, int axis) {
    String op = GATHER.name();
    Value x = GATHER.receiver(this);
    int along = Checks.axis(op, shape(), axis);
    Value own = Indices.own(op, x.core, indices);
    Shape shape = Shapes.splice(op, shape(), along, along + 1, own.shape().toLongArray());
    x.core.checkResult(op, dtype(), shape);
    return pick(
        op, x, Shapes.around(shape(), along), Indices.read(op, own, shape().dim(along)), shape);
  }

  @Override
  default Tensor takeAlongAxis(Tensor indices, int axis) {
    String op = "takeAlongAxis";
    Value x = Value.open(op, this);
    int along = Checks.axis(op, shape(), axis);
    Value own = Indices.own(op, x.core, indices);
    Shape shape = Indices.takenAlong(op, own, shape(), along);
    x.core.checkResult(op, dtype(), shape);
    return pick(
        op,
        x,
        Shape.of(1, shape().size(), 1),
        Indices.flatten(op, own, shape(), along, shape),
        shape);
  }

  /** Gathers entries of axis 1 of {@code x}, which is seen as {@code lanes}. */
  static Value pick(String op, Value x, Shape lanes, int[] entries, Shape shape) {
    Shape stored = Shapes.withDim(op, lanes, 1, entries.length);
    return Launch.like(x, op, shape, stored)
        .run(x, lanes, (kernels, in) -> kernels.gather(in, entries, stored))
        .copiedFrom(x, new Entries.Listed(lanes, entries));
  }

  Operation SCATTER_ADD = Operation.of("scatterAdd", NUMBERS, IndexingOps::sampleScatter);

  private static Tensor sampleScatter(Value sample) {
    Value x = sample.unwidened(SCATTER_ADD.name());
    return scatter(x, Shapes.around(x.shape(), 1), new int[] {1, 0}, x);
  }

  @Override
  default Tensor scatterAdd(Tensor indices, Tensor updates, int axis) {
    Value x = SCATTER_ADD.receiver(this);
    Scatter checked = Scatter.of(x, indices, updates, axis);
    return scatter(x, checked.lanes(), checked.entries(), checked.updates());
  }

  /** Adds to entries of axis 1 of {@code x}, which is seen as {@code lanes}. */
  static Value scatter(Value x, Shape lanes, int[] entries, Value updates) {
    String op = SCATTER_ADD.name();
    Shape gathered = updates.shape();
    Value y =
        entries.length == 0
            ? x.alias(op, x.shape())
            : Launch.like(x, op, x.shape(), lanes)
                .run(
                    x,
                    lanes,
                    updates,
                    Shapes.withDim(op, lanes, 1, entries.length),
                    (kernels, base, added) -> kernels.scatterAdd(base, entries, added));
    return y.derive(x, g -> g)
        .derive(updates, g -> pick(op, Value.of(g), lanes, entries, gathered));
  }

  @Override
  default Tensor oneHot(int depth) {
    return oneHot(depth, DType.FLOAT32);
  }

  @Override
  default Tensor oneHot(int depth, DType dtype) {
    String op = "oneHot";
    Value indices = Indices.own(op, Value.of(this).core, this);
    Checks.atLeast(op, "depth", depth, 0);
    Shape shape = Shapes.append(op, shape(), depth);
    indices.core.checkResult(op, dtype, shape);
    int[] hot = Indices.read(op, indices, depth);
    return Tabulation.ofLongs(
        indices.core, op, dtype, shape, i -> hot[(int) i / depth] == (int) i % depth ? 1 : 0);
  }
}
