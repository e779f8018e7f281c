package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Side;
import org.isotensor.Tensor;
import org.isotensor.Unique;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.reduction.Distinct;
import org.isotensor.internal.host.reduction.Nonzeros;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.internal.transfer.Tabulation;
import org.isotensor.spi.Operand;

/**
 * Searches, and sets of values. They run in the host, since engines differ about NaN, zeros and
 * ties. The sorts themselves are in {@link OrderOps}.
 */
public interface SortingOps extends Tensor {
  @Override
  default Tensor searchSorted(Tensor values) {
    return searchSorted(values, Side.LEFT);
  }

  @Override
  default Tensor searchSorted(Tensor values, Side side) {
    String op = "searchSorted";
    Value x = Value.open(op, this);
    Value sought = x.alike(op, "values", values);
    Checks.notNull(op, "side", side);
    checkHasAxes(op, x);
    int last = shape().rank() - 1;
    Shape shape = sought.shape();
    if (last > 0
        && (shape.rank() != last + 1
            || IntStream.range(0, last).anyMatch(axis -> shape.dim(axis) != shape().dim(axis)))) {
      throw Checks.invalid(
          op, "the shape of values", shape, shape() + " on every axis but the last");
    }
    if (shape().size() == 0) {
      return Constants.zeros(x.core, op, DType.INT64, shape);
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, List.of(x, sought), in -> in.get(0).searchSorted(in.get(1), side));
    }
    Shape rows = Shape.of(Shapes.product(shape(), 0, last), shape().dim(last));
    return new Launch(x.core, op, DType.INT64, shape, shape)
        .offeredIf(false)
        .run(x, rows, sought, shape, (kernels, a, b) -> x.core.host.searchSorted(a, b, side));
  }

  @Override
  default Tensor isIn(Tensor candidates) {
    String op = "isIn";
    Value x = Value.open(op, this);
    Value set = x.alike(op, "candidates", candidates);
    if (set.shape().size() == 0) {
      return Constants.zeros(x.core, op, DType.BOOL, shape());
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, List.of(x, set), in -> in.get(0).isIn(in.get(1)));
    }
    return new Launch(x.core, op, DType.BOOL, shape(), shape())
        .offeredIf(false)
        .run(x, shape(), set, set.shape(), (kernels, a, b) -> x.core.host.isIn(a, b));
  }

  @Override
  default List<Tensor> nonzero() {
    String op = "nonzero";
    Value x = Value.open(op, this);
    checkHasAxes(op, x);
    int[] found = examine(op, x, new int[0], all -> Nonzeros.find(x.core.workers, all));
    return Composition.ofSeveral(
        x.core,
        op,
        () ->
            IntStream.range(0, shape().rank())
                .mapToObj(axis -> coordinates(op, x, found, axis))
                .toList());
  }

  private static Tensor coordinates(String op, Value x, int[] flat, int axis) {
    Shape lanes = Shapes.around(x.shape(), axis);
    int length = (int) lanes.dim(1);
    int stride = (int) lanes.dim(2);
    return Tabulation.ofLongs(
        x.core, op, DType.INT64, Shape.of(flat.length), i -> flat[(int) i] / stride % length);
  }

  @Override
  default Unique unique() {
    String op = "unique";
    Value x = Value.open(op, this);
    Distinct found = examine(op, x, Distinct.NONE, all -> Distinct.of(x.core.workers, all));
    Shape vector = Shape.of(found.size());
    List<Tensor> parts =
        Composition.ofSeveral(
            x.core,
            op,
            () -> {
              Tensor indices = Tabulation.ofLongs(x.core, op, DType.INT64, vector, found::first);
              return List.of(
                  reshape(shape().size()).gather(indices, 0),
                  indices,
                  Tabulation.ofLongs(x.core, op, DType.INT64, shape(), found::valueOf),
                  Tabulation.ofLongs(x.core, op, DType.INT64, vector, found::count));
            });
    return new Unique(parts.get(0), parts.get(1), parts.get(2), parts.get(3));
  }

  /** Reads the elements before any result is booked, since they decide its shape. */
  private static <T> T examine(String op, Value x, T ofNothing, Function<Elements, T> reader) {
    x.core.checkResult(op, DType.INT64, Shape.of(0));
    if (x.shape().size() == 0) {
      return ofNothing;
    }
    try (Pins pins = new Pins(x.core, op)) {
      Elements all = x.core.host.elements(new Operand<>(pins.handle(x), x.dtype(), x.shape()));
      return x.core.allocating(op, () -> reader.apply(all.computed()));
    }
  }

  private static void checkHasAxes(String op, Value x) {
    if (x.shape().rank() == 0) {
      throw Checks.invalid(op, "the tensor's shape", x.shape(), "one axis or more");
    }
  }
}
