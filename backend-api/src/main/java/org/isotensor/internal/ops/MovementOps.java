package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Copier;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Permutation;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Kernels;

/** Operations that give all of one tensor's elements in another order, or several times. */
public interface MovementOps extends Tensor {
  Operation TRANSPOSE = Operation.of("transpose", ANY, x -> x.reshape(2, 2, 4).transpose());

  @Override
  default Tensor transpose() {
    int rank = shape().rank();
    return transpose(IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray());
  }

  @Override
  default Tensor transpose(int... permutation) {
    String op = TRANSPOSE.name();
    Value x = TRANSPOSE.receiver(this);
    int rank = shape().rank();
    int[] order = Checks.notNull(op, "permutation", permutation).clone();
    if (order.length != rank) {
      throw Checks.invalid(
          op,
          "permutation",
          Arrays.toString(order),
          "each of the " + rank + " axes of " + shape() + " once");
    }
    Checks.axes(op, shape(), order);
    Arrays.setAll(order, i -> Checks.axis(op, order[i], rank));
    Shape shape = Permutation.apply(shape(), order);
    Permutation merged = Permutation.merge(shape(), order);
    if (merged.isIdentity()) {
      return x.view(op, shape);
    }
    Shape stored = merged.result();
    Copier copier =
        new Copier(
            merged.source(),
            stored,
            (kernels, in) -> kernels.transpose(in, merged.order(), stored));
    return Views.of(x, op, shape, strides -> strides.permute(order), copier)
        .derive(x, g -> g.transpose(Permutation.inverse(order)));
  }

  Operation FLIP = Operation.of("flip", ANY, x -> x.flip(1));

  @Override
  default Tensor flip() {
    return flip(Shapes.allAxes(shape()));
  }

  @Override
  default Tensor flip(int... axes) {
    String op = FLIP.name();
    Value x = FLIP.receiver(this);
    boolean[] flipped = Checks.axes(op, shape(), axes);
    return Composition.of(
        x.core,
        op,
        () -> {
          Value result = x.view(op, shape());
          for (int axis = 0; axis < flipped.length; axis++) {
            if (flipped[axis] && shape().dim(axis) > 1) {
              result = flipAxis(result, axis);
            }
          }
          return result;
        });
  }

  private static Value flipAxis(Value x, int axis) {
    Shape lanes = Shapes.around(x.shape(), axis);
    return Launch.like(x, FLIP.name(), x.shape(), lanes)
        .run(x, lanes, Kernels::flip)
        .derive(x, g -> flipAxis(Value.of(g), axis));
  }

  Operation BROADCAST =
      Operation.of("broadcast", ANY, x -> x.reshape(4, 1, 4).broadcastTo(Shape.of(4, 2, 4)));

  @Override
  default Tensor broadcastTo(Shape shape) {
    String op = "broadcastTo";
    Value x = Value.open(op, this);
    if (!Broadcast.shapeOf(op, shape(), Checks.notNull(op, "shape", shape)).equals(shape)) {
      throw Checks.invalid(op, "shape", shape, "one that " + shape() + " broadcasts to");
    }
    if (shape.size() == shape().size()) {
      return x.view(op, shape);
    }
    Broadcast merged = Broadcast.merge(shape, shape());
    Shape stored = merged.result();
    Copier copier =
        new Copier(
            merged.operands().get(0), stored, (kernels, in) -> kernels.broadcast(in, stored));
    return Views.of(x, op, shape, strides -> strides.broadcastTo(shape), copier).derive(x, g -> g);
  }

  @Override
  default Tensor tile(int... repeats) {
    String op = "tile";
    Value x = Value.open(op, this);
    int rank = Math.max(shape().rank(), Checks.notNull(op, "repeats", repeats).length);
    long[] dims = new long[rank];
    long[] times = new long[rank];
    long[] tiled = new long[rank];
    for (int axis = 0; axis < rank; axis++) {
      int given = axis - (rank - repeats.length);
      long dim = Shapes.aligned(shape(), axis, rank);
      long count = given < 0 ? 1 : repeats[given];
      Checks.atLeast(op, "an entry of repeats", count, 0);
      dims[axis] = dim;
      times[axis] = count;
      tiled[axis] = Shapes.exact(op, () -> Math.multiplyExact(dim, count));
    }
    Shape shape = Shapes.of(op, tiled);
    x.core.checkResult(op, dtype(), shape);
    return Composition.of(
        x.core,
        op,
        () -> {
          if (shape.size() == 0) {
            return reshape(1, shape().size()).slice(0, 0, 0).reshape(shape);
          }
          Tensor result = x;
          for (int axis = rank - 1; axis >= 0; axis--) {
            long outer = Shapes.product(Shape.of(dims), 0, axis);
            long inner = result.shape().size() / outer;
            result =
                result.reshape(outer, 1, inner).broadcastTo(Shape.of(outer, times[axis], inner));
          }
          return result.reshape(shape);
        });
  }
}
