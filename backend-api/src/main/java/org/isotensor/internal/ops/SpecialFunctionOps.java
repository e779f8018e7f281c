package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import org.isotensor.Tensor;
import org.isotensor.spi.UnaryOp;

/** The gamma and error functions. {@code g} is the gradient of the result {@code y}. */
public interface SpecialFunctionOps extends Tensor {
  Unary LGAMMA = Unary.named("lgamma", FLOATS).gradientByOperand((g, x) -> g.mul(x.digamma()));

  @Override
  default Tensor lgamma() {
    return LGAMMA.apply(this);
  }

  Unary DIGAMMA =
      Unary.named("digamma", FLOATS).gradientByOperand((g, x) -> g.mul(polygamma(1, x)));

  @Override
  default Tensor digamma() {
    return DIGAMMA.apply(this);
  }

  Operation POLYGAMMA = Operation.of("polygamma", FLOATS, x -> polygamma(1, x));

  /** Returns a derivative of digamma, of an order from 1 on. */
  private static Tensor polygamma(int order, Tensor x) {
    return NamedCall.run(POLYGAMMA.name(), List.of(x), order)
        .derive(x, x, (g, saved) -> g.mul(polygamma(order + 1, saved)));
  }

  Unary ERF = Unary.of(UnaryOp.ERF, FLOATS).gradientByOperand((g, x) -> g.mul(slopeOfErf(x)));

  @Override
  default Tensor erf() {
    return ERF.apply(this);
  }

  Unary ERFC = Unary.named("erfc", FLOATS).gradientByOperand((g, x) -> g.mul(slopeOfErf(x)).neg());

  @Override
  default Tensor erfc() {
    return ERFC.apply(this);
  }

  Unary ERF_INV = Unary.named("erfInv", FLOATS).gradientByResult((g, y) -> g.div(slopeOfErf(y)));

  @Override
  default Tensor erfInv() {
    return ERF_INV.apply(this);
  }

  private static Tensor slopeOfErf(Tensor x) {
    return x.square().neg().exp().mul(2 / Math.sqrt(Math.PI));
  }
}
