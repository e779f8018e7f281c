package org.isotensor.internal.ops;

import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.isotensor.PadMode;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Route;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Band;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;

/** Operations that move axes, and that shift, repeat, mask or extend their entries. */
public interface ArrangementOps extends Tensor {
  @Override
  default Tensor swapAxes(int first, int second) {
    String op = "swapAxes";
    Value x = Value.open(op, this);
    int one = Checks.axis(op, shape(), first);
    int other = Checks.axis(op, shape(), second);
    int[] order = Shapes.allAxes(shape());
    order[one] = other;
    order[other] = one;
    return Composition.of(x.core, op, () -> transpose(order));
  }

  @Override
  default Tensor moveAxis(int source, int destination) {
    return moveAxis(new int[] {source}, new int[] {destination});
  }

  @Override
  default Tensor moveAxis(int[] sources, int[] destinations) {
    String op = "moveAxis";
    Value x = Value.open(op, this);
    boolean[] moved = Checks.axes(op, shape(), Checks.notNull(op, "sources", sources));
    boolean[] taken = Checks.axes(op, shape(), Checks.notNull(op, "destinations", destinations));
    if (sources.length != destinations.length) {
      throw Checks.invalid(
          op,
          "destinations",
          Arrays.toString(destinations),
          "one for each of the sources " + Arrays.toString(sources));
    }
    int[] order = new int[moved.length];
    for (int i = 0; i < sources.length; i++) {
      order[Checks.axis(op, shape(), destinations[i])] = sources[i];
    }
    PrimitiveIterator.OfInt others =
        IntStream.range(0, order.length).filter(axis -> !moved[axis]).iterator();
    Arrays.setAll(order, axis -> taken[axis] ? order[axis] : others.nextInt());
    return Composition.of(x.core, op, () -> transpose(order));
  }

  @Override
  default List<Tensor> unstack(int axis) {
    String op = "unstack";
    Value x = Value.open(op, this);
    int along = Checks.axis(op, shape(), axis);
    long length = shape().dim(along);
    if (length > Integer.MAX_VALUE) {
      throw Checks.invalid(op, "the length of axis " + axis, length, "one that fits an int");
    }
    x.core.checkRoomForTensors(op, (int) length);
    Shape entry = Shapes.splice(op, shape(), along, along + 1);
    return Composition.ofSeveral(
        x.core,
        op,
        () ->
            IntStream.range(0, (int) length)
                .mapToObj(i -> slice(along, i, i + 1L).reshape(entry))
                .toList());
  }

  @Override
  default Tensor roll(long shift, int axis) {
    String op = "roll";
    Value x = Value.open(op, this);
    long length = shape().dim(Checks.axis(op, shape(), axis));
    long cut = length == 0 ? 0 : length - Math.floorMod(shift, length);
    return Composition.unrecorded(
            x.core, op, () -> slice(axis, cut, length).concat(axis, slice(axis, 0, cut)))
        .derive(x, g -> g.roll(cut, axis));
  }

  @Override
  default Tensor repeat(long count, int axis) {
    return Repeats.evenly(this, count, axis);
  }

  @Override
  default Tensor repeat(Tensor counts, int axis) {
    return Repeats.byCounts(this, counts, axis);
  }

  @Override
  default Tensor tril() {
    return tril(0);
  }

  @Override
  default Tensor tril(long diagonal) {
    return keep("tril", this, Band.upTo(diagonal));
  }

  @Override
  default Tensor triu() {
    return triu(0);
  }

  @Override
  default Tensor triu(long diagonal) {
    return keep("triu", this, Band.from(diagonal));
  }

  /** The host needs no mask, which would cost more to make than the result does. */
  private static Tensor keep(String op, Tensor matrices, Band band) {
    Value x = Value.open(op, matrices);
    Shape shape = x.shape();
    if (shape.rank() < 2) {
      throw Checks.invalid(op, "the tensor's shape", shape, "a matrix, or a batch of them");
    }
    return new Launch(x.core, op, x.dtype(), shape, shape, Route.HOST_ON_VIEWS)
        .run(x, shape, (kernels, in) -> x.core.host.band(in, band))
        .derive(x, g -> keep(op, g, band));
  }

  @Override
  default Tensor pad(long[] before, long[] after, PadMode mode) {
    return Borders.pad(this, before, after, mode);
  }
}
