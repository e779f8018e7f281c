package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * A change to a variable's value whose arguments have been checked, in two forms with one result.
 *
 * @param copy returns the new value, and leaves the old one as it is
 * @param inPlace gives the call that overwrites the old value; null if a copy is no slower
 */
public record Update(UnaryOperator<Tensor> copy, @Nullable InPlace inPlace) {
  /** Pins the operands, and gives the call that uses them. Only the first step can be refused. */
  @FunctionalInterface
  public interface InPlace {
    Consumer<Object> bind(Pins pins, Rewrites<Object> rewrites);
  }

  public static Update assignAdd(Value old, Tensor delta) {
    String op = "assignAdd";
    NUMBERS.check(op, "the variable's dtype", old.dtype());
    Value added = old.alike(op, "delta", delta);
    Shape shape = old.shape();
    if (!Broadcast.shapeOf(op, shape, added.shape()).equals(shape)) {
      throw Checks.invalid(
          op, "the shape of delta", added.shape(), "one that broadcasts to " + shape);
    }
    Broadcast merged = Broadcast.merge(shape, added.shape());
    return new Update(
        x -> x.add(added),
        touching(
            shape,
            (pins, rewrites) -> {
              Operand<Object> addend = flat(pins, added, merged.operands().get(0));
              return handle ->
                  rewrites.add(new Operand<>(handle, old.dtype(), merged.result()), addend);
            }));
  }

  public static Update assignSlice(Value old, int axis, long start, Tensor values) {
    String op = "assignSlice";
    Shape shape = old.shape();
    int along = Checks.axis(op, shape, axis);
    Value part = old.alike(op, "values", values);
    Checks.rank(op, "values", part.shape(), shape.rank(), "the rank of " + shape);
    long length = shape.dim(along);
    long count = part.shape().dim(along);
    if (count > length || !part.shape().equals(Shapes.withDim(op, shape, along, count))) {
      throw Checks.invalid(
          op, "the shape of values", part.shape(), shape + ", or less along axis " + axis);
    }
    long first = start < 0 ? start + length : start;
    if (first < 0 || first > length - count) {
      throw Checks.invalid(
          op,
          "start",
          start,
          "one from which " + count + " entries fit into the " + length + " of axis " + axis);
    }
    return new Update(
        x -> x.slice(along, 0, first).concat(along, part, x.slice(along, first + count, length)),
        touching(
            part.shape(),
            (pins, rewrites) -> {
              Operand<Object> source = flat(pins, part, part.shape());
              Shape lanes = Shapes.around(shape, along);
              return handle ->
                  rewrites.assignSlice(
                      new Operand<>(handle, old.dtype(), lanes), (int) first, source);
            }));
  }

  public static Update scatterAdd(Value old, Tensor indices, Tensor updates, int axis) {
    NUMBERS.check("scatterAdd", "the variable's dtype", old.dtype());
    Scatter scatter = Scatter.of(old, indices, updates, axis);
    InPlace rows =
        (pins, rewrites) -> {
          Object added = pins.handle(scatter.updates());
          return handle -> scatter.inPlace(rewrites, handle, added);
        };
    boolean isSparse = Scatter.isSparse(scatter.lanes(), scatter.entries().length);
    return new Update(scatter::copyOf, isSparse ? touching(scatter.updates().shape(), rows) : null);
  }

  /** An empty tensor has no handle to pin, and changes nothing. */
  private static InPlace touching(Shape elements, InPlace inPlace) {
    return elements.size() == 0 ? (pins, rewrites) -> handle -> {} : inPlace;
  }

  /** Only the host reads these operands, so the engine need not reshape them. */
  private static Operand<Object> flat(Pins pins, Value x, Shape seenAs) {
    return new Operand<>(pins.handle(x), x.dtype(), seenAs);
  }
}
