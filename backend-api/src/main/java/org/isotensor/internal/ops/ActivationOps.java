package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.spi.UnaryOp;

/** The activation functions, and dropout. */
public interface ActivationOps extends Tensor {
  Unary RELU =
      Unary.of(UnaryOp.RELU, FLOATS)
          .onIntegers(x -> x.maximum(0))
          // Not gt(0), which a NaN would fail.
          .gradientByResult((g, y) -> y.le(0).where(0, g));

  @Override
  default Tensor relu() {
    return RELU.apply(this);
  }

  @Override
  default Tensor gelu() {
    Value x = Value.open("gelu", this, FLOATS);
    return Composition.of(x.core, "gelu", () -> mul(0.5).mul(mul(Math.sqrt(0.5)).erf().add(1)));
  }
}
