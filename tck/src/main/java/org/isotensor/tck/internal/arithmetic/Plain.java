package org.isotensor.tck.internal.arithmetic;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;

/**
 * An array in which formulas are written as the documentation has them. Each step is rounded to the
 * dtype. For {@code + − × ÷} and the square root of float32 values, rounding the float64 result
 * gives the bits of the float32 operation.
 */
record Plain(Dense dense) {
  static Plain of(DType dtype, int[] dims, IntToDoubleFunction value) {
    return new Plain(Dense.ofReals(dtype, dims, value));
  }

  DType dtype() {
    return dense.dtype();
  }

  int[] dims() {
    return dense.dims();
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

  /** Applies one of the kit's references for exact operations. */
  Plain moved(UnaryOperator<Dense> movement) {
    return new Plain(movement.apply(dense));
  }
}
