package org.isotensor.internal.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Operand;

/** Operations that join tensors along an axis, and cut them apart again. */
final class JoinOps {
  private JoinOps() {}

  static List<Tensor> listOf(String op, CoreTensor first, Tensor[] others) {
    List<Tensor> parts = new ArrayList<>(Arrays.asList(Checks.notNull(op, "others", others)));
    parts.add(0, first);
    return parts;
  }

  static CoreTensor concat(Core core, List<Tensor> tensors, int axis) {
    String op = "concat";
    List<CoreTensor> parts = parts(core, op, tensors);
    Shape first = parts.get(0).shape();
    int along = Checks.axis(op, axis, first.rank());
    for (CoreTensor part : parts) {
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

  static CoreTensor stack(Core core, List<Tensor> tensors, int axis) {
    String op = "stack";
    List<CoreTensor> parts = parts(core, op, tensors);
    Shape first = parts.get(0).shape();
    int along = Checks.axis(op, axis, first.rank() + 1);
    for (CoreTensor part : parts) {
      if (!part.shape().equals(first)) {
        throw Checks.invalid(
            op,
            "the shape of part " + parts.indexOf(part),
            part.shape(),
            first + ", that of the first");
      }
    }
    return core.compose(
        () ->
            join(
                op,
                parts.stream().map(part -> ShapeOps.expandDims(op, part, along)).toList(),
                along));
  }

  static List<Tensor> split(CoreTensor x, int axis, int parts) {
    String op = "split";
    long length = x.shape().dim(Checks.axis(op, x, axis));
    if (parts < 1 || length % parts != 0) {
      throw Checks.invalid(
          op, "parts", parts, "a positive divisor of " + length + ", the length of axis " + axis);
    }
    long[] lengths = new long[parts];
    Arrays.fill(lengths, length / parts);
    return split(x, axis, lengths);
  }

  static List<Tensor> split(CoreTensor x, int axis, long[] lengths) {
    String op = "split";
    long length = x.shape().dim(Checks.axis(op, x, axis));
    long left = length;
    for (long part : Checks.notNull(op, "lengths", lengths)) {
      left = part < 0 || left < 0 ? -1 : left - part;
    }
    if (left != 0) {
      throw Checks.invalid(
          op, "lengths", Arrays.toString(lengths), "lengths of 0 or more that add up to " + length);
    }
    try (CoreScope scope = new CoreScope(x.core)) {
      List<CoreTensor> parts = new ArrayList<>();
      long start = 0;
      for (long part : lengths) {
        parts.add(x.slice(axis, start, start + part));
        start += part;
      }
      parts.forEach(scope::keepResult);
      return List.copyOf(parts);
    }
  }

  static CoreTensor pad(CoreTensor x, long[] before, long[] after, Number value) {
    String op = "pad";
    x.checkOpen(op);
    long[] dims = x.shape().toLongArray();
    checkWidths("before", before, dims.length);
    checkWidths("after", after, dims.length);
    Number element = Constants.element(op, value, x.dtype());
    Arrays.setAll(
        dims,
        axis ->
            Shapes.exact(
                op, () -> Math.addExact(Math.addExact(before[axis], dims[axis]), after[axis])));
    x.core.checkResult(op, x.dtype(), Shapes.of(op, dims));
    return x.core.compose(
        () -> {
          CoreTensor result = ShapeOps.view(op, x, x.shape());
          for (int axis = dims.length - 1; axis >= 0; axis--) {
            if (before[axis] > 0 || after[axis] > 0) {
              result = padAxis(op, result, axis, before[axis], after[axis], element);
            }
          }
          return result;
        });
  }

  static CoreTensor padAxis(
      String op, CoreTensor x, int axis, long before, long after, Number value) {
    try (CoreTensor head =
            Constants.constant(
                x.core, op, value, x.dtype(), Shapes.withDim(op, x.shape(), axis, before));
        CoreTensor tail =
            Constants.constant(
                x.core, op, value, x.dtype(), Shapes.withDim(op, x.shape(), axis, after))) {
      return join(op, List.of(head, x, tail), axis);
    }
  }

  private static CoreTensor join(String op, List<CoreTensor> parts, int axis) {
    CoreTensor first = parts.get(0);
    long length =
        Shapes.exact(
            op,
            () ->
                parts.stream().mapToLong(part -> part.shape().dim(axis)).reduce(0, Math::addExact));
    Shape shape = Shapes.withDim(op, first.shape(), axis, length);
    List<CoreTensor> filled = parts.stream().filter(part -> part.shape().size() > 0).toList();
    Shape stored = asMatrix(shape, axis);
    CoreTensor y =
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
    Derivation derivation = first.core.derive(y, parts.toArray(CoreTensor[]::new));
    if (derivation != null) {
      long end = 0;
      for (CoreTensor part : parts) {
        long start = end;
        long stop = start + part.shape().dim(axis);
        derivation.from(part, g -> g.slice(axis, start, stop));
        end = stop;
      }
    }
    return y;
  }

  private static Shape asMatrix(Shape shape, int axis) {
    return Shape.of(Shapes.product(shape, 0, axis), Shapes.product(shape, axis, shape.rank()));
  }

  private static List<CoreTensor> parts(Core core, String op, List<Tensor> tensors) {
    core.memory.checkOpen(op);
    Checks.atLeast(op, "the number of parts", Checks.notNull(op, "parts", tensors).size(), 1);
    CoreTensor first = core.own(op, "a part", tensors.get(0));
    return tensors.stream().map(part -> Checks.like(op, first, "a part", part)).toList();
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
