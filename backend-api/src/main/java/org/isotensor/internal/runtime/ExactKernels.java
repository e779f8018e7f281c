package org.isotensor.internal.runtime;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * The kernels of an engine that the specification leaves no freedom: copies, and operations without
 * a float. It declines the rest, as it does any kernel that the SPI gains. Even comparisons of
 * floats are not exact, since an engine may take a subnormal for zero.
 */
record ExactKernels<H>(Kernels<H> engine) implements Kernels<H> {
  @Override
  public @Nullable H constant(DType dtype, Shape shape, Number value) {
    return engine.constant(dtype, shape, value);
  }

  @Override
  public @Nullable H where(Operand<H> condition, Operand<H> a, Operand<H> b, Shape result) {
    return engine.where(condition, a, b, result);
  }

  @Override
  public @Nullable H transpose(Operand<H> x, int[] permutation, Shape result) {
    return engine.transpose(x, permutation, result);
  }

  @Override
  public @Nullable H broadcast(Operand<H> x, Shape result) {
    return engine.broadcast(x, result);
  }

  @Override
  public @Nullable H slice(Operand<H> x, long start, long step, Shape result) {
    return engine.slice(x, start, step, result);
  }

  @Override
  public @Nullable H flip(Operand<H> x) {
    return engine.flip(x);
  }

  @Override
  public @Nullable H concat(List<Operand<H>> parts, Shape result) {
    return engine.concat(parts, result);
  }

  @Override
  public @Nullable H gather(Operand<H> x, int[] indices, Shape result) {
    return engine.gather(x, indices, result);
  }

  @Override
  public @Nullable H unary(UnaryOp op, Operand<H> x) {
    return isFloat(x) ? null : engine.unary(op, x);
  }

  @Override
  public @Nullable H binary(BinaryOp op, Operand<H> a, Operand<H> b, Shape result) {
    return isFloat(a) ? null : engine.binary(op, a, b, result);
  }

  @Override
  public @Nullable H elementwise(
      ElementFunction function, List<Operand<H>> operands, Shape result) {
    return isFloat(operands.get(0)) ? null : engine.elementwise(function, operands, result);
  }

  @Override
  public @Nullable H compare(Comparison op, Operand<H> a, Operand<H> b, Shape result) {
    return isFloat(a) ? null : engine.compare(op, a, b, result);
  }

  @Override
  public @Nullable H cast(Operand<H> x, DType dtype) {
    return isFloat(x) || dtype.isFloat() ? null : engine.cast(x, dtype);
  }

  @Override
  public @Nullable H sum(Operand<H> x) {
    return isFloat(x) ? null : engine.sum(x);
  }

  @Override
  public @Nullable H cumsum(Operand<H> x) {
    return isFloat(x) ? null : engine.cumsum(x);
  }

  @Override
  public @Nullable H extreme(Extreme which, Operand<H> x) {
    return isFloat(x) ? null : engine.extreme(which, x);
  }

  @Override
  public @Nullable H argExtreme(Extreme which, Operand<H> x) {
    return isFloat(x) ? null : engine.argExtreme(which, x);
  }

  @Override
  public @Nullable H argsort(Operand<H> x, boolean descending) {
    return isFloat(x) ? null : engine.argsort(x, descending);
  }

  @Override
  public @Nullable H matmul(Operand<H> a, Operand<H> b, Shape result) {
    return isFloat(a) ? null : engine.matmul(a, b, result);
  }

  @Override
  public @Nullable H scatterAdd(Operand<H> x, int[] indices, Operand<H> updates) {
    return isFloat(x) ? null : engine.scatterAdd(x, indices, updates);
  }

  private static boolean isFloat(Operand<?> x) {
    return x.dtype().isFloat();
  }
}
