package org.isotensor.backend.tensorflow;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.backend.tensorflow.TfTensor.input;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Sums, extremes and order along axis 1. */
interface Reductions extends TfKernels {
  /** The most float32 terms that one accumulator can add within 1e-5 of their magnitudes. */
  int SAFE_TERMS = 128;

  /** The same for a contiguous row, which Eigen spreads over 16 accumulators or more. */
  int SAFE_ROW = 16 * SAFE_TERMS;

  @Override
  default TfTensor sum(Operand<TfTensor> x) {
    return compute(
        x.dtype(),
        s ->
            x.dtype() == FLOAT32
                ? sumInBlocks(s, input(x), x.shape())
                : s.op("Sum", input(x), s.axis(1)));
  }

  @Override
  default TfTensor cumsum(Operand<TfTensor> x) {
    // Cumsum accumulates float32 in float32.
    boolean widen = x.dtype() == FLOAT32 && x.shape().dim(1) > SAFE_TERMS;
    return compute(
        x.dtype(),
        s ->
            widen
                ? s.cast(s.op("Cumsum", s.cast(input(x), FLOAT64), s.axis(1)), FLOAT32)
                : s.op("Cumsum", input(x), s.axis(1)));
  }

  @Override
  default TfTensor extreme(Extreme which, Operand<TfTensor> x) {
    return compute(x.dtype(), s -> extreme(s, which, x));
  }

  @Override
  default TfTensor argExtreme(Extreme which, Operand<TfTensor> x) {
    return compute(
        INT64,
        s -> {
          if (x.dtype().isInteger()) {
            return s.op(which == Extreme.MAX ? "ArgMax" : "ArgMin", input(x), s.axis(1));
          }
          // ArgMax and ArgMin skip NaN, which Max and Min do not.
          var best = s.reshape(extreme(s, which, x), x.shape().dim(0), 1, x.shape().dim(2));
          var wins = s.op("LogicalOr", s.op("Equal", input(x), best), s.op("IsNan", input(x)));
          return s.op("ArgMax", wins, s.axis(1));
        });
  }

  @Override
  default TfTensor argsort(Operand<TfTensor> x, boolean descending) {
    return compute(
        INT64,
        s -> {
          var keys = x.dtype().isFloat() ? integerKeys(s, x) : input(x);
          // TopKV2 is the only sort: stable, descending, and along the last axis.
          var rows = s.transpose(descending ? keys : s.op("Invert", keys), 0, 2, 1);
          var order = s.secondOf("TopKV2", rows, s.scalar(INT32, x.shape().dim(1)));
          return s.cast(s.transpose(order, 0, 2, 1), INT64);
        });
  }

  private static TFE_TensorHandle extreme(Steps s, Extreme which, Operand<TfTensor> x) {
    return s.op(which == Extreme.MAX ? "Max" : "Min", input(x), s.axis(1));
  }

  /** Sum accumulates float32 in float32, so it gets short blocks, which float64 then adds up. */
  static TFE_TensorHandle sumInBlocks(Steps s, TFE_TensorHandle x, Shape shape) {
    long length = shape.dim(1);
    long block = shape.dim(2) == 1 ? SAFE_ROW : SAFE_TERMS;
    var axis = s.axis(1);
    if (length <= block) {
      return s.op("Sum", x, axis);
    }
    while (length % block != 0) {
      block--;
    }
    long blocks = length / block;
    var partial = s.op("Sum", s.reshape(x, shape.dim(0) * blocks, block, shape.dim(2)), axis);
    var wide = s.cast(s.reshape(partial, shape.dim(0), blocks, shape.dim(2)), FLOAT64);
    return s.cast(s.op("Sum", wide, axis), FLOAT32);
  }

  /** TopKV2 has no order for NaN, so it gets integers that sort as the floats should. */
  private static TFE_TensorHandle integerKeys(Steps s, Operand<TfTensor> x) {
    DType type =
        switch (x.dtype()) {
          case FLOAT32 -> INT32;
          case FLOAT64 -> INT64;
          default -> throw Steps.noKernel(x.dtype());
        };
    var largest = s.scalar(type, type.largestInteger());
    var bits = s.op("Bitcast", set -> set.type("type", type), input(x));
    var keys = s.op("Mul", s.op("BitwiseAnd", bits, largest), s.op("Sign", bits));
    return s.select(s.op("IsNan", input(x)), largest, keys);
  }
}
