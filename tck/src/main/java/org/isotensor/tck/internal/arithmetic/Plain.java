package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;

/**
 * An array in which formulas are written as the documentation has them. Each step is rounded to the
 * dtype. For {@code + − × ÷} and the square root of float32 values, rounding the float64 result
 * gives the bits of the float32 operation.
 */
record Plain(Dense dense) {
  @FunctionalInterface
  interface Relation {
    boolean holds(double a, double b);
  }

  static Plain of(DType dtype, int[] dims, IntToDoubleFunction value) {
    return new Plain(Dense.ofReals(dtype, dims, value));
  }

  DType dtype() {
    return dense.dtype();
  }

  int[] dims() {
    return dense.dims();
  }

  int rank() {
    return dense.rank();
  }

  int dim(int axis) {
    return dense.dim(axis);
  }

  int size() {
    return dense.size();
  }

  double at(int flat) {
    return dense.real(flat);
  }

  /** Returns a copy of the elements, in row-major order. */
  double[] values() {
    return IntStream.range(0, size()).mapToDouble(this::at).toArray();
  }

  /** Returns an {@code INT32} array of this shape, with each element's row-major position. */
  Plain positions() {
    return of(DType.INT32, dims(), i -> i);
  }

  /** Returns an array like this one that holds one number throughout. */
  Plain filled(double value) {
    return map(unused -> value);
  }

  /** Returns a number that is rounded to this array's dtype. */
  Plain scalar(double value) {
    return of(dtype(), Dims.of(), unused -> value);
  }

  Plain map(DoubleUnaryOperator function) {
    return of(dtype(), dims(), i -> function.applyAsDouble(at(i)));
  }

  /** Combines two arrays that broadcast, into one of this dtype. */
  Plain zip(Plain other, DoubleBinaryOperator function) {
    int[] dims = Dims.broadcast(dims(), other.dims());
    Plain left = broadcastTo(dims);
    Plain right = other.broadcastTo(dims);
    return of(dtype(), dims, i -> function.applyAsDouble(left.at(i), right.at(i)));
  }

  Plain add(Plain other) {
    return zip(other, (a, b) -> a + b);
  }

  Plain add(double number) {
    return add(scalar(number));
  }

  Plain sub(Plain other) {
    return zip(other, (a, b) -> a - b);
  }

  Plain sub(double number) {
    return sub(scalar(number));
  }

  Plain rsub(double number) {
    return scalar(number).sub(this);
  }

  Plain mul(Plain other) {
    return zip(other, (a, b) -> a * b);
  }

  Plain mul(double number) {
    return mul(scalar(number));
  }

  Plain div(Plain other) {
    return zip(other, (a, b) -> a / b);
  }

  Plain div(double number) {
    return div(scalar(number));
  }

  Plain rdiv(double number) {
    return scalar(number).div(this);
  }

  /** Returns {@code this * factor + addend}, rounded once. All three broadcast. */
  Plain fma(Plain factor, Plain addend) {
    int[] dims = Dims.broadcast(dims(), Dims.broadcast(factor.dims(), addend.dims()));
    Plain a = broadcastTo(dims);
    Plain b = factor.broadcastTo(dims);
    Plain c = addend.broadcastTo(dims);
    return of(dtype(), dims, i -> Functions.fma(dtype(), a.at(i), b.at(i), c.at(i)));
  }

  Plain maximum(Plain other) {
    return zip(other, Math::max);
  }

  Plain minimum(Plain other) {
    return zip(other, Math::min);
  }

  /** Returns a {@code BOOL} array of where two arrays that broadcast pass a test. */
  Plain test(Plain other, Relation relation) {
    return zip(other, (a, b) -> relation.holds(a, b) ? 1 : 0).cast(DType.BOOL);
  }

  /** Chooses by this {@code BOOL} array. All three broadcast. */
  Plain where(Plain ifTrue, Plain ifFalse) {
    return moved(mask -> Movement.where(mask, ifTrue.dense, ifFalse.dense));
  }

  Plain abs() {
    return map(Math::abs);
  }

  Plain square() {
    return mul(this);
  }

  Plain neg() {
    return map(x -> -x);
  }

  Plain sqrt() {
    return map(Math::sqrt);
  }

  Plain cast(DType target) {
    return moved(x -> x.cast(target));
  }

  Plain reshape(int... dims) {
    return moved(x -> x.reshape(dims));
  }

  Plain transpose(int... permutation) {
    return moved(x -> Movement.transpose(x, permutation));
  }

  Plain broadcastTo(int... dims) {
    return moved(x -> Movement.broadcastTo(x, dims));
  }

  /** Swaps the last two axes. */
  Plain swapped() {
    return transpose(Dims.splice(Dims.allAxes(rank()), rank() - 2, 2, rank() - 1, rank() - 2));
  }

  Plain slice(int axis, int start, int stop) {
    return moved(x -> Movement.slice(x, axis, start, stop, 1));
  }

  Plain flip(int... axes) {
    return moved(x -> Movement.flip(x, axes));
  }

  Plain gather(Plain indices, int axis) {
    return moved(x -> Indexing.gather(x, indices.dense, axis));
  }

  static Plain concat(List<Plain> parts, int axis) {
    return new Plain(Movement.concat(parts.stream().map(Plain::dense).toList(), axis));
  }

  /** Applies one of the kit's references for exact operations. */
  Plain moved(UnaryOperator<Dense> movement) {
    return new Plain(movement.apply(dense));
  }
}
