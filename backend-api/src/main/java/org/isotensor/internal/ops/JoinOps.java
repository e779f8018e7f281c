package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.Operand;

/** Operations that join tensors along an axis. */
public interface JoinOps extends Tensor {
  Operation CONCAT = Operation.of("concat", ANY, x -> x.concat(1, x));

  @Override
  default Tensor concat(int axis, Tensor... others) {
    return concat(Value.of(this).core, before(CONCAT.name(), others), axis);
  }

  static Tensor concat(Core core, List<Tensor> tensors, int axis) {
    String op = CONCAT.name();
    List<Value> parts = parts(core, op, tensors);
    Shape first = parts.get(0).shape();
    int along = Checks.axis(op, axis, first.rank());
    for (Value part : parts) {
      Shape shape = part.shape();
      if (shape.rank() != first.rank()
          || IntStream.range(0, first.rank())
              .anyMatch(i -> i != along && shape.dim(i) != first.dim(i))) {
        throw Checks.invalid(
            op,
            "the shape of part " + parts.indexOf(part),
            shape,
            first + " on every axis but " + axis);
      }
    }
    return join(op, parts, along);
  }

  @Override
  default Tensor stack(int axis, Tensor... others) {
    return stack(Value.of(this).core, before("stack", others), axis);
  }

  static Tensor stack(Core core, List<Tensor> tensors, int axis) {
    String op = "stack";
    List<Value> parts = parts(core, op, tensors);
    Shape first = parts.get(0).shape();
    int along = Checks.axis(op, axis, first.rank() + 1);
    for (Value part : parts) {
      if (!part.shape().equals(first)) {
        throw Checks.invalid(
            op,
            "the shape of part " + parts.indexOf(part),
            part.shape(),
            first + ", that of the first");
      }
    }
    Shape layer = Shapes.splice(op, first, along, along, 1);
    return Composition.of(
        core, op, () -> join(op, parts.stream().map(part -> part.view(op, layer)).toList(), along));
  }

  @Override
  default Tensor pad(long[] before, long[] after) {
    return pad(before, after, 0);
  }

  @Override
  default Tensor pad(long[] before, long[] after, double value) {
    return padWith(value, before, after);
  }

  @Override
  default Tensor pad(long[] before, long[] after, long value) {
    return padWith(value, before, after);
  }

  private Tensor padWith(Number value, long[] before, long[] after) {
    String op = "pad";
    Value whole = Value.open(op, this);
    Number element = ElementType.of(dtype()).element(op, value);
    return padEachAxis(
        whole,
        before,
        after,
        (x, axis) -> padAxis(op, x, axis, before[axis], after[axis], element));
  }

  /** Checks the widths, and then pads each axis that has any, from the last to the first. */
  static Tensor padEachAxis(
      Value x, long[] before, long[] after, BiFunction<Value, Integer, Value> padAxis) {
    String op = "pad";
    long[] dims = x.shape().toLongArray();
    checkWidths("before", before, dims.length);
    checkWidths("after", after, dims.length);
    Arrays.setAll(
        dims,
        axis ->
            Shapes.exact(
                op, () -> Math.addExact(Math.addExact(before[axis], dims[axis]), after[axis])));
    x.core.checkResult(op, x.dtype(), Shapes.of(op, dims));
    return Composition.of(
        x.core,
        op,
        () -> {
          Value result = x.view(op, x.shape());
          for (int axis = dims.length - 1; axis >= 0; axis--) {
            if (before[axis] > 0 || after[axis] > 0) {
              result = padAxis.apply(result, axis);
            }
          }
          return result;
        });
  }

  private static Value padAxis(
      String op, Value x, int axis, long before, long after, Number value) {
    try (Value head =
            Constants.constant(
                x.core, op, value, x.dtype(), Shapes.withDim(op, x.shape(), axis, before));
        Value tail =
            Constants.constant(
                x.core, op, value, x.dtype(), Shapes.withDim(op, x.shape(), axis, after))) {
      return join(op, List.of(head, x, tail), axis);
    }
  }

  private static Value join(String op, List<Value> parts, int axis) {
    Value first = parts.get(0);
    long length =
        Shapes.exact(
            op,
            () ->
                parts.stream().mapToLong(part -> part.shape().dim(axis)).reduce(0, Math::addExact));
    Shape shape = Shapes.withDim(op, first.shape(), axis, length);
    List<Value> filled = parts.stream().filter(part -> part.shape().size() > 0).toList();
    Shape stored = asMatrix(shape, axis);
    Value y =
        filled.size() == 1
            ? filled.get(0).alias(op, shape)
            : Launch.like(first, op, shape, stored)
                .run(
                    pins -> {
                      List<Operand<Object>> operands =
                          filled.stream()
                              .map(part -> pins.operand(part, asMatrix(part.shape(), axis)))
                              .toList();
                      return kernels -> kernels.concat(operands, stored);
                    });
    long end = 0;
    for (Value part : parts) {
      long start = end;
      long stop = start + part.shape().dim(axis);
      y.derive(part, g -> g.slice(axis, start, stop));
      end = stop;
    }
    return y;
  }

  private static Shape asMatrix(Shape shape, int axis) {
    return Shape.of(Shapes.product(shape, 0, axis), Shapes.product(shape, axis, shape.rank()));
  }

  private List<Tensor> before(String op, Tensor[] others) {
    return Stream.concat(Stream.of(this), Arrays.stream(Checks.notNull(op, "others", others)))
        .toList();
  }

  private static List<Value> parts(Core core, String op, List<Tensor> tensors) {
    List<Value> parts = core.ownAll(op, "parts", "a part", tensors);
    Checks.atLeast(op, "the number of parts", parts.size(), 1);
    parts.forEach(part -> parts.get(0).alike(op, "a part", part));
    return parts;
  }

  private static void checkWidths(String argument, long[] widths, int rank) {
    if (Checks.notNull("pad", argument, widths).length != rank
        || Arrays.stream(widths).anyMatch(width -> width < 0)) {
      throw Checks.invalid(
          "pad",
          argument,
          Arrays.toString(widths),
          "a count of 0 or more for each of " + rank + " axes");
    }
  }
}
