package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.DType;
import org.isotensor.QuantizedWeights;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Widening;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** The dense layer, which is {@code x.matmul(weights.transpose()).add(bias)}. */
public interface LinearOps extends Tensor {
  Operation LINEAR =
      Operation.of(
          "linear", FLOATS, x -> x.reshape(4, 4).linear(x.reshape(4, 4), x.reshape(4, 4).sum(0)));

  @Override
  default Tensor linear(Tensor weights) {
    Factors factors = factors(this, weights);
    return factors.hasNarrow()
        ? factors.compute((x, w) -> dense(x, w, null))
        : dense(factors.left(), factors.right(), null);
  }

  @Override
  default Tensor linear(Tensor weights, Tensor bias) {
    String op = LINEAR.name();
    Factors factors = factors(this, weights);
    Value matrix = factors.right();
    Value given = matrix.core.own(op, "bias", bias);
    boolean isMixed = matrix.isNarrow() && given.dtype() == DType.FLOAT32;
    Value b = checkBias(isMixed ? given : matrix.alike(op, "bias", given), matrix);
    return factors.hasNarrow()
        ? factors.compute((x, w) -> dense(x, w, Narrow.widen(op, b)))
        : dense(factors.left(), matrix, b);
  }

  @Override
  default Tensor linear(QuantizedWeights weights) {
    return quantized(LINEAR.receiver(this), weights, null);
  }

  @Override
  default Tensor linear(QuantizedWeights weights, Tensor bias) {
    Value x = LINEAR.receiver(this);
    return quantized(x, weights, Factors.upToFloat32(LINEAR.name(), x, "bias", bias));
  }

  private static Factors factors(Tensor receiver, Tensor weights) {
    Factors factors = Factors.of(LINEAR.name(), LINEAR.receiver(receiver), "weights", weights);
    checkShapes(factors.left(), factors.right());
    return factors;
  }

  private static void checkShapes(Value x, Value w) {
    if (x.shape().rank() == 0 || w.shape().rank() != 2 || w.shape().dim(1) != x.shape().dim(-1)) {
      throw new IllegalArgumentException(
          "%s: the shapes are %s and %s, expected [..., in] and weights [out, in]"
              .formatted(LINEAR.name(), x.shape(), w.shape()));
    }
  }

  private static Value checkBias(Value bias, Value w) {
    Shape row = Shape.of(w.shape().dim(0));
    if (!bias.shape().equals(row)) {
      throw Checks.invalid(
          LINEAR.name(), "the shape of bias", bias.shape(), row + ", for weights " + w.shape());
    }
    return bias;
  }

  private static Value quantized(Value x, QuantizedWeights weights, @Nullable Value bias) {
    String op = LINEAR.name();
    Factors.upToFloat32(op, x, "the tensor", x);
    Value values = x.core.own(op, "values", Checks.notNull(op, "weights", weights).values());
    Value scales = x.core.own(op, "scales", weights.scales());
    checkShapes(x, values);
    Value added = bias == null ? null : checkBias(bias, values);
    return Composition.of(
        x.core,
        op,
        () -> {
          Tensor y =
              dense(Narrow.widen(op, x), Widening.of(op, values, DType.FLOAT32), null)
                  .mul(Narrow.widen(op, scales));
          return (added == null ? y : y.add(Narrow.widen(op, added))).cast(x.dtype());
        });
  }

  private static Value dense(Value x, Value w, @Nullable Value bias) {
    String op = LINEAR.name();
    int last = x.shape().rank() - 1;
    long out = w.shape().dim(0);
    Shape shape = Shapes.withDim(op, x.shape(), last, out);
    x.core.checkResult(op, x.dtype(), shape);
    if (x.shape().size() == 0 || out == 0) {
      return Composition.of(x.core, op, () -> composed(x, w, bias));
    }
    Part ofWeights = OuterProducts.gradientFirst(w);
    Value y = bias == null ? null : inEngine(x, w, bias, shape);
    if (y == null) {
      y = Composition.unrecorded(x.core, op, () -> composed(x, w, bias)).composed();
    }
    y.derive(x, w, Tensor::matmul).derive(w, x, ofWeights);
    return bias == null ? y : y.derive(bias, g -> g);
  }

  private static @Nullable Value inEngine(Value x, Value w, Value bias, Shape shape) {
    // The product reads views and narrow elements where they lie.
    if (!x.core.offers.overrides(x.dtype()).has("linear")
        || x.isPending()
        || w.isPending()
        || x.isWidened()
        || w.isWidened()) {
      return null;
    }
    long in = w.shape().dim(1);
    Shape rows = Shape.of(x.shape().size() / in, in);
    Shape result = Shape.of(rows.dim(0), w.shape().dim(0));
    return Launch.like(x, LINEAR.name(), shape, result)
        .tryRun(
            pins -> {
              Operand<Object> input = pins.operand(x, rows);
              Operand<Object> weights = pins.operand(w, w.shape());
              Operand<Object> added = pins.operand(bias, bias.shape());
              return kernels -> kernels.linear(input, weights, added, result);
            });
  }

  private static Tensor composed(Value x, Value w, @Nullable Value bias) {
    Tensor product = x.matmul(w.transpose());
    return bias == null ? product : product.add(bias);
  }
}
