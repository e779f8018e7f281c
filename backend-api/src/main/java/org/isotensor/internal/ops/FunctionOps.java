package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.Comparator;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.UnaryOp;

/**
 * Functions of one tensor, element by element. {@code g} is the gradient of the result {@code y}.
 */
public interface FunctionOps extends Tensor {
  Unary NEG = Unary.of(UnaryOp.NEG, NUMBERS).gradient(Tensor::neg);

  @Override
  default Tensor neg() {
    return NEG.apply(this);
  }

  Unary ABS = Unary.of(UnaryOp.ABS, NUMBERS).gradientByOperand((g, x) -> g.mul(x.sign()));

  @Override
  default Tensor abs() {
    return ABS.apply(this);
  }

  Unary SIGN = Unary.of(UnaryOp.SIGN, NUMBERS);

  @Override
  default Tensor sign() {
    return SIGN.apply(this);
  }

  Unary SQUARE = Unary.of(UnaryOp.SQUARE, NUMBERS).gradientByOperand((g, x) -> g.mul(x.add(x)));

  @Override
  default Tensor square() {
    return SQUARE.apply(this);
  }

  @Override
  default Tensor reciprocal() {
    Value x = Value.open("reciprocal", this, FLOATS);
    return Composition.of(x.core, "reciprocal", () -> rdiv(1));
  }

  Unary SQRT = Unary.of(UnaryOp.SQRT, FLOATS).gradientByResult((g, y) -> g.div(y.add(y)));

  @Override
  default Tensor sqrt() {
    return SQRT.apply(this);
  }

  Unary RSQRT =
      Unary.named("rsqrt", FLOATS).gradientByResult((g, y) -> g.mul(y).mul(y.square()).mul(-0.5));

  @Override
  default Tensor rsqrt() {
    return RSQRT.apply(this);
  }

  Unary EXP = Unary.of(UnaryOp.EXP, FLOATS).gradientByResult(Tensor::mul);

  @Override
  default Tensor exp() {
    return EXP.apply(this);
  }

  Unary EXPM1 = Unary.named("expm1", FLOATS).gradientByOperand((g, x) -> g.mul(x.exp()));

  @Override
  default Tensor expm1() {
    return EXPM1.apply(this);
  }

  Unary LOG = Unary.of(UnaryOp.LOG, FLOATS).gradientByOperand(Tensor::div);

  @Override
  default Tensor log() {
    return LOG.apply(this);
  }

  Unary LOG10 =
      Unary.of(UnaryOp.LOG10, FLOATS).gradientByOperand((g, x) -> g.div(x.mul(StrictMath.log(10))));

  @Override
  default Tensor log10() {
    return LOG10.apply(this);
  }

  Unary LOG2 =
      Unary.named("log2", FLOATS).gradientByOperand((g, x) -> g.div(x.mul(StrictMath.log(2))));

  @Override
  default Tensor log2() {
    return LOG2.apply(this);
  }

  Unary LOG1P = Unary.of(UnaryOp.LOG1P, FLOATS).gradientByOperand((g, x) -> g.div(x.add(1)));

  @Override
  default Tensor log1p() {
    return LOG1P.apply(this);
  }

  Unary FLOOR = Unary.of(UnaryOp.FLOOR, FLOATS).onIntegers(Tensor::stopGradient);

  @Override
  default Tensor floor() {
    return FLOOR.apply(this);
  }

  Unary CEIL = Unary.of(UnaryOp.CEIL, FLOATS).onIntegers(Tensor::stopGradient);

  @Override
  default Tensor ceil() {
    return CEIL.apply(this);
  }

  Unary TRUNC = Unary.named("trunc", FLOATS).onIntegers(Tensor::stopGradient);

  @Override
  default Tensor trunc() {
    return TRUNC.apply(this);
  }

  Unary ROUND = Unary.of(UnaryOp.ROUND, FLOATS).onIntegers(Tensor::stopGradient);

  @Override
  default Tensor round() {
    return ROUND.apply(this);
  }

  Slope SIGMOID_SLOPE = Slope.of("sigmoidGradient", (g, y) -> g.mul(y.mul(y.rsub(1)))).ofResult();

  Unary SIGMOID = Unary.of(UnaryOp.SIGMOID, FLOATS).gradientByResult(SIGMOID_SLOPE::apply);

  @Override
  default Tensor sigmoid() {
    return SIGMOID.apply(this);
  }

  Slope SOFTPLUS_SLOPE = Slope.of("softplusGradient", (g, x) -> g.mul(x.sigmoid()));

  Unary SOFTPLUS = Unary.of(UnaryOp.SOFTPLUS, FLOATS).gradientByOperand(SOFTPLUS_SLOPE::apply);

  @Override
  default Tensor softplus() {
    return SOFTPLUS.apply(this);
  }

  Operation CAST = Operation.of("cast", ANY, FunctionOps::leastNativeCast);

  @Override
  default Tensor cast(DType dtype) {
    Value x = CAST.receiver(this);
    if (dtype == dtype()) {
      return x.view("cast", shape());
    }
    x.core.checkResult("cast", dtype, shape());
    return new Launch(x.core, "cast", dtype, shape(), x.stored)
        .elementwise(x)
        .run(x, x.stored, (kernels, in) -> kernels.cast(in, dtype))
        .derive(x, g -> g);
  }

  /** A cast counts as the engine's only if it is so for every target that it is offered. */
  private static Tensor leastNativeCast(Value x) {
    return x.backend().dtypes().stream()
        .filter(dtype -> !ElementType.of(dtype).isNarrow())
        .map(x::cast)
        .max(
            Comparator.comparingInt(
                y ->
                    Value.of(y)
                        .placement()
                        .map(where -> where == Placement.ENGINE ? 1 : 2)
                        .orElse(0)))
        .orElseThrow();
  }
}
