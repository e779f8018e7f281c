package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Einsum;
import org.isotensor.internal.shape.Labels;
import org.isotensor.internal.shape.Subscripts;

/** The products along any axes. Each finds a label for every axis, and is a {@link Contraction}. */
public interface ContractionOps extends Tensor {
  static Tensor einsum(Core core, String equation, Tensor[] tensors) {
    String op = "einsum";
    core.memory.checkOpen(op);
    Checks.notNull(op, "equation", equation);
    List<Value> operands = new ArrayList<>();
    for (Tensor tensor : Checks.notNull(op, "operands", tensors)) {
      String name = "operand " + operands.size();
      Value operand =
          operands.isEmpty() ? core.own(op, name, tensor) : operands.get(0).alike(op, name, tensor);
      NUMBERS.check(op, "the operands' dtype", operand.dtype());
      operands.add(operand);
    }
    List<Shape> shapes = operands.stream().map(Value::shape).toList();
    return new Contraction(op, Einsum.subscripts(equation, shapes)).of(operands);
  }

  @Override
  default Tensor tensordot(Tensor other, int count) {
    String op = "tensordot";
    Shape second = Value.open(op, this, NUMBERS).alike(op, "other", other).shape();
    int rank = shape().rank();
    int most = Math.min(rank, second.rank());
    if (count < 0 || count > most) {
      throw Checks.invalid(
          op, "count", count, "0 to " + most + " for the shapes " + shape() + " and " + second);
    }
    return tensordot(
        other, IntStream.range(rank - count, rank).toArray(), IntStream.range(0, count).toArray());
  }

  @Override
  default Tensor tensordot(Tensor other, int[] axes, int[] otherAxes) {
    String op = "tensordot";
    Value a = Value.open(op, this, NUMBERS);
    Value b = a.alike(op, "other", other);
    Checks.axes(op, a.shape(), axes);
    Checks.axes(op, b.shape(), Checks.notNull(op, "otherAxes", otherAxes));
    if (otherAxes.length != axes.length) {
      throw Checks.invalid(
          op, "otherAxes", Arrays.toString(otherAxes), "one for each of " + Arrays.toString(axes));
    }
    int rank = shape().rank();
    String left = Labels.LETTERS.substring(0, rank);
    char[] labels = Labels.LETTERS.substring(rank, rank + b.shape().rank()).toCharArray();
    for (int i = 0; i < axes.length; i++) {
      checkPair(op, a.shape(), axes[i], b.shape(), otherAxes[i]);
      labels[Math.floorMod(otherAxes[i], labels.length)] =
          left.charAt(Math.floorMod(axes[i], rank));
    }
    String right = new String(labels);
    return contract(
        op, a, left, b, right, Labels.without(left, right) + Labels.without(right, left));
  }

  @Override
  default Tensor vecdot(Tensor other, int axis) {
    String op = "vecdot";
    Value a = Value.open(op, this, NUMBERS);
    Value b = a.alike(op, "other", other);
    if (axis >= 0 && a.shape().rank() != b.shape().rank()) {
      throw Checks.invalid(
          op,
          "axis",
          axis,
          "one that counts from the end, since "
              + shape()
              + " and "
              + b.shape()
              + " differ in rank");
    }
    int along = Checks.axis(op, a.shape(), axis);
    Checks.axis(op, b.shape(), axis);
    checkPair(op, a.shape(), axis, b.shape(), axis);
    String all = Labels.ellipsis(Broadcast.shapeOf(op, a.shape(), b.shape()).rank());
    String left = Labels.ellipsis(a.shape().rank());
    String output = Labels.without(all, left.substring(along, along + 1));
    return contract(op, a, left, b, Labels.ellipsis(b.shape().rank()), output);
  }

  private static void checkPair(String op, Shape a, int aAxis, Shape b, int bAxis) {
    if (a.dim(aAxis) != b.dim(bAxis)) {
      throw new IllegalArgumentException(
          "%s: axis %d of %s has the length %d and axis %d of %s has %d, expected equal lengths"
              .formatted(op, aAxis, a, a.dim(aAxis), bAxis, b, b.dim(bAxis)));
    }
  }

  private static Tensor contract(
      String op, Value a, String left, Value b, String right, String output) {
    List<Shape> shapes = List.of(a.shape(), b.shape());
    return new Contraction(op, new Subscripts(List.of(left, right), shapes, output))
        .of(List.of(a, b));
  }
}
