package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.INT32;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** A use of a matrix x, and what the backward pass hands to x for it. */
record Use(UnaryOperator<Tensor> call, UnaryOperator<Plain> result, Backward backward) {
  /** Takes the gradient of the result. */
  @FunctionalInterface
  interface Backward {
    void hand(Shares shares, Plain x, Plain g);
  }

  /** Makes some uses in order, and joins their results into one vector. */
  static Use each(Use... uses) {
    return new Use(
        x -> x.backend().concat(Stream.of(uses).map(u -> u.call.apply(x).reshape(-1)).toList(), 0),
        x -> BasicRecipes.joined(Stream.of(uses).map(u -> u.result.apply(x)).toArray(Plain[]::new)),
        (shares, x, g) -> {
          int end = g.size();
          for (int i = uses.length - 1; i >= 0; i--) {
            Plain y = uses[i].result.apply(x);
            uses[i].backward.hand(shares, x, g.slice(0, end - y.size(), end).reshape(y.dims()));
            end -= y.size();
          }
        });
  }

  static Use scaled(double factor) {
    return new Use(x -> x.mul(factor), x -> x.mul(factor), (s, x, g) -> s.add(g.mul(factor)));
  }

  /** Stands as both operands, whose shares differ. */
  static Use dividedByItself() {
    return new Use(
        x -> x.div(x),
        x -> x.div(x),
        (s, x, g) -> s.add(g.mul(x.div(x)).div(x.neg())).add(g.div(x)));
  }

  /** Stands as every operand of a custom gradient, whose shares are g times each factor. */
  static Use custom(double... factors) {
    return new Use(
        x ->
            x.backend()
                .customGradient(
                    Collections.nCopies(factors.length, x),
                    x::neg,
                    (g, inputs, y) -> DoubleStream.of(factors).mapToObj(g::mul).toList()),
        Plain::neg,
        (s, x, g) -> DoubleStream.of(factors).forEach(factor -> s.add(g.mul(factor))));
  }

  /** Takes one of two results, for a custom gradient that subtracts its own from the other's. */
  static Use secondOfTwoCustom() {
    return new Use(
        x ->
            x.backend()
                .customGradients(
                    List.of(x),
                    () -> List.of(x.abs(), x.neg()),
                    (g, inputs, y) -> List.of(g.get(0).sub(g.get(1))))
                .get(1),
        Plain::neg,
        (s, x, g) -> s.add(g.rsub(0)));
  }

  static Use slice(int axis, int start, int stop) {
    return slice(axis, start, stop, 1);
  }

  static Use slice(int axis, int start, int stop, int step) {
    Plain indices = vector(IntStream.iterate(start, i -> i < stop, i -> i + step).toArray());
    return new Use(
        x -> x.slice(axis, start, stop, step),
        x -> x.gather(indices, axis),
        (s, x, g) -> s.addEntries(axis, indices, g, step == 1 || indices.size() == 1));
  }

  static Use gather(int axis, int... entries) {
    Plain indices = vector(entries);
    return new Use(
        x -> x.gather(indices.dense().upload(x.backend()), axis),
        x -> x.gather(indices, axis),
        (s, x, g) -> s.addEntries(axis, indices, g, false));
  }

  /** Stands as the right operand of {@code matmul}, for so many fixed rows. */
  static Use matmul(int rows) {
    Function<Plain, Plain> operand = x -> fixed(x.dtype(), rows, x.dim(0));
    return new Use(
        x -> fixedLike(x, rows, 0).matmul(x),
        x -> Sums.matmul(operand.apply(x), x),
        (s, x, g) -> s.addRowsOfMatmul(operand.apply(x), g));
  }

  /** Stands as the weights of {@code linear}, for so many fixed rows. */
  static Use linear(int rows) {
    Function<Plain, Plain> operand = x -> fixed(x.dtype(), rows, x.dim(1));
    return new Use(
        x -> fixedLike(x, rows, 1).linear(x),
        x -> Sums.matmul(operand.apply(x), x.swapped()),
        (s, x, g) -> s.addRowsOfLinear(operand.apply(x), g));
  }

  /** Multiplies the result by 0, so that its gradient is zeros of either sign. */
  Use zeroed() {
    return new Use(
        x -> call.apply(x).mul(0),
        x -> result.apply(x).mul(0),
        (s, x, g) -> backward.hand(s, x, g.mul(0)));
  }

  /** Has x copied first, if it is a view. That must change nothing. */
  Use afterACopy() {
    return new Use(x -> x.withHandle(Object.class, unused -> call.apply(x)), result, backward);
  }

  /** Uses a reshaping of x instead. */
  Use ofReshaped(int... dims) {
    return new Use(
        x -> call.apply(x.reshape(Dims.longs(dims))),
        x -> result.apply(x.reshape(dims)),
        (s, x, g) -> s.addAll(shares(x.reshape(dims), g)));
  }

  /** Uses the transposition of x instead. */
  Use ofTransposed() {
    return new Use(
        x -> call.apply(x.transpose()),
        x -> result.apply(x.swapped()),
        (s, x, g) -> s.add(shares(x.swapped(), g).total().swapped()));
  }

  Use recomputed() {
    return new Use(
        x -> x.backend().recompute(List.of(x), inputs -> call.apply(inputs.get(0))),
        result,
        (s, x, g) -> s.add(shares(x, g).total()));
  }

  /** Returns what x receives from this use alone. */
  Shares shares(Plain x, Plain g) {
    Shares shares = new Shares(x);
    backward.hand(shares, x, g);
    return shares;
  }

  /** Returns the recipe of this use, for ordinary floats. */
  Recipe recipe(String operation, String variant, int... dims) {
    return BasicRecipes.ofOne(
            operation,
            variant,
            d -> d.floats(dims),
            call,
            result,
            (g, x, y) -> shares(x, g).total())
        .needs(INT32);
  }

  private static Plain vector(int... entries) {
    return new Plain(Dense.integers(INT32, Dims.longs(entries)));
  }

  private static Plain fixed(DType dtype, int rows, int width) {
    return new Draws(dtype, rows + " rows").floats(rows, width);
  }

  private static Tensor fixedLike(Tensor x, int rows, int axis) {
    return fixed(x.dtype(), rows, (int) x.shape().dim(axis)).dense().upload(x.backend());
  }
}
