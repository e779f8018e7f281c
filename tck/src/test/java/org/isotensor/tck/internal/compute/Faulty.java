package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;

import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.HeapEngine;

/** Helps a test to give the heap engine one wrong kernel, mostly for float32 alone. */
class Faulty extends HeapEngine {
  static Supplier<Faulty> withUnary(UnaryOp faulty, DoubleUnaryOperator function) {
    return () ->
        new Faulty() {
          @Override
          public Block unary(UnaryOp op, Operand<Block> x) {
            return op == faulty
                ? floats(x, x.shape(), i -> function.applyAsDouble(x.handle().value(i)))
                : null;
          }
        };
  }

  static Supplier<Faulty> withBinary(BinaryOp faulty, DType dtype, DoubleBinaryOperator function) {
    return () ->
        new Faulty() {
          @Override
          public Block binary(BinaryOp op, Operand<Block> a, Operand<Block> b, Shape result) {
            return op == faulty && a.dtype() == dtype && a.shape().equals(b.shape())
                ? filled(
                    dtype,
                    result,
                    i -> function.applyAsDouble(a.handle().value(i), b.handle().value(i)))
                : null;
          }
        };
  }

  Block floats(Operand<Block> x, Shape shape, IntToDoubleFunction value) {
    return x.dtype() == FLOAT32 ? filled(FLOAT32, shape, value) : null;
  }

  /** Reduces axis 1 of {@code [outer, n, inner]}. */
  Block reduced(Operand<Block> x, DType dtype, ToDoubleFunction<double[]> function) {
    Shape shape = Shape.of(x.shape().dim(0), x.shape().dim(2));
    return x.dtype() == FLOAT32
        ? filled(dtype, shape, i -> function.applyAsDouble(lane(x, i)))
        : null;
  }

  /** Gives each element from its lane along axis 1 and its place in it. */
  Block mapped(Operand<Block> x, DType dtype, BiFunction<double[], Integer, Number> function) {
    int n = (int) x.shape().dim(1);
    int inner = (int) x.shape().dim(2);
    return x.dtype() == FLOAT32 && n < 100
        ? filled(
            dtype,
            x.shape(),
            i ->
                function
                    .apply(lane(x, i / inner / n * inner + i % inner), i / inner % n)
                    .doubleValue())
        : null;
  }

  private static double[] lane(Operand<Block> x, int index) {
    int n = (int) x.shape().dim(1);
    int inner = (int) x.shape().dim(2);
    return IntStream.range(0, n)
        .mapToDouble(j -> x.handle().value((index / inner * n + j) * inner + index % inner))
        .toArray();
  }
}
