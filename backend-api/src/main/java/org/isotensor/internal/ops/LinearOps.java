package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Part;
import org.isotensor.internal.runtime.Value;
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
    Value x = LINEAR.receiver(this);
    return dense(x, checkWeights(x, weights), null);
  }

  @Override
  default Tensor linear(Tensor weights, Tensor bias) {
    String op = LINEAR.name();
    Value x = LINEAR.receiver(this);
    Value w = checkWeights(x, weights);
    Value b = x.alike(op, "bias", bias);
    Shape row = Shape.of(w.shape().dim(0));
    if (!b.shape().equals(row)) {
      throw Checks.invalid(op, "the shape of bias", b.shape(), row + ", for weights " + w.shape());
    }
    return dense(x, w, b);
  }

  private static Value checkWeights(Value x, Tensor weights) {
    Value w = x.alike(LINEAR.name(), "weights", weights);
    if (x.shape().rank() == 0 || w.shape().rank() != 2 || w.shape().dim(1) != x.shape().dim(-1)) {
      throw new IllegalArgumentException(
          "%s: the shapes are %s and %s, expected [..., in] and weights [out, in]"
              .formatted(LINEAR.name(), x.shape(), w.shape()));
    }
    return w;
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
    // The product reads a view where it lies.
    if (!x.core.offers.overrides(x.dtype()).has("linear") || x.isPending() || w.isPending()) {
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
