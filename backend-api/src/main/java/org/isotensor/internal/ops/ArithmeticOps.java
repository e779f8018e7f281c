package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.function.BinaryOperator;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.BinaryOp;

/**
 * Arithmetic of {@code a} and {@code b}, which broadcast. {@code g} is the gradient of the result
 * {@code y}.
 */
public interface ArithmeticOps extends Tensor {
  Operation CONSTANT =
      Operation.of("constant", ANY, x -> x.backend().constant(1, x.shape(), x.dtype()));

  @Override
  default Tensor scalarLike(double value) {
    return Constants.scalarLike("scalarLike", Value.open("scalarLike", this), value);
  }

  @Override
  default Tensor scalarLike(long value) {
    return Constants.scalarLike("scalarLike", Value.open("scalarLike", this), value);
  }

  Binary ADD =
      Binary.of(BinaryOp.ADD, NUMBERS).gradient((y, a, b) -> y.derive(a, g -> g).derive(b, g -> g));

  @Override
  default Tensor add(Tensor other) {
    return ADD.apply(this, other);
  }

  @Override
  default Tensor add(double other) {
    return ADD.apply(this, other);
  }

  @Override
  default Tensor add(long other) {
    return ADD.apply(this, other);
  }

  Binary SUB =
      Binary.of(BinaryOp.SUB, NUMBERS)
          .gradient((y, a, b) -> y.derive(a, g -> g).derive(b, Tensor::neg));

  @Override
  default Tensor sub(Tensor other) {
    return SUB.apply(this, other);
  }

  @Override
  default Tensor sub(double other) {
    return SUB.apply(this, other);
  }

  @Override
  default Tensor sub(long other) {
    return SUB.apply(this, other);
  }

  @Override
  default Tensor rsub(double other) {
    return SUB.apply(other, this);
  }

  @Override
  default Tensor rsub(long other) {
    return SUB.apply(other, this);
  }

  Binary MUL =
      Binary.of(BinaryOp.MUL, NUMBERS)
          .gradient((y, a, b) -> y.derive(a, b, Tensor::mul).derive(b, a, Tensor::mul));

  @Override
  default Tensor mul(Tensor other) {
    return MUL.apply(this, other);
  }

  @Override
  default Tensor mul(double other) {
    return MUL.apply(this, other);
  }

  @Override
  default Tensor mul(long other) {
    return MUL.apply(this, other);
  }

  Binary DIV =
      Binary.of(BinaryOp.DIV, FLOATS)
          .gradient(
              (y, a, b) ->
                  y.derive(a, b, Tensor::div)
                      .derive(b, a, b, (g, p, q) -> g.mul(p.div(q)).div(q.neg())));

  @Override
  default Tensor div(Tensor other) {
    return DIV.apply(this, other);
  }

  @Override
  default Tensor div(double other) {
    return DIV.apply(this, other);
  }

  @Override
  default Tensor div(long other) {
    return DIV.apply(this, other);
  }

  @Override
  default Tensor rdiv(double other) {
    return DIV.apply(other, this);
  }

  @Override
  default Tensor rdiv(long other) {
    return DIV.apply(other, this);
  }

  Binary FLOOR_DIV = Binary.of(BinaryOp.FLOOR_DIV, NUMBERS).screening(IntegerScreens::divisors);

  @Override
  default Tensor floorDiv(Tensor other) {
    return FLOOR_DIV.apply(this, other);
  }

  @Override
  default Tensor floorDiv(double other) {
    return FLOOR_DIV.apply(this, other);
  }

  @Override
  default Tensor floorDiv(long other) {
    return FLOOR_DIV.apply(this, other);
  }

  Binary MOD =
      Binary.of(BinaryOp.MOD, NUMBERS)
          .screening(IntegerScreens::divisors)
          .gradient(
              (y, a, b) ->
                  y.derive(a, g -> g).derive(b, a, b, (g, p, q) -> g.mul(p.floorDiv(q)).neg()));

  @Override
  default Tensor mod(Tensor other) {
    return MOD.apply(this, other);
  }

  @Override
  default Tensor mod(double other) {
    return MOD.apply(this, other);
  }

  @Override
  default Tensor mod(long other) {
    return MOD.apply(this, other);
  }

  Binary POW =
      Binary.of(BinaryOp.POW, NUMBERS)
          .screening(IntegerScreens::exponents)
          .gradient(
              (y, a, b) ->
                  y.derive(a, a, b, ArithmeticOps::shareOfBase)
                      .derive(b, a, b, ArithmeticOps::shareOfExponent));

  @Override
  default Tensor pow(Tensor other) {
    return POW.apply(this, other);
  }

  @Override
  default Tensor pow(double other) {
    return POW.apply(this, other);
  }

  @Override
  default Tensor pow(long other) {
    return POW.apply(this, other);
  }

  /** Where the formula would give 0 times infinity, it gets another exponent, and gives 0. */
  private static Tensor shareOfBase(Tensor g, Tensor base, Tensor exponent) {
    Tensor isFlat = exponent.eq(0);
    return g.mul(isFlat.where(0, exponent).mul(base.pow(isFlat.where(0, exponent.sub(1)))));
  }

  /** As {@link #shareOfBase}, with another base. */
  private static Tensor shareOfExponent(Tensor g, Tensor base, Tensor exponent) {
    Tensor safe = base.eq(0).where(1, base);
    return g.mul(safe.pow(exponent).mul(safe.log()));
  }

  Binary LOG_ADD_EXP =
      Binary.named("logAddExp", FLOATS)
          .gradient(
              (y, a, b) ->
                  y.derive(a, a, b, ArithmeticOps::shareOfTerm)
                      .derive(b, b, a, ArithmeticOps::shareOfTerm));

  @Override
  default Tensor logAddExp(Tensor other) {
    return LOG_ADD_EXP.apply(this, other);
  }

  @Override
  default Tensor logAddExp(double other) {
    return LOG_ADD_EXP.apply(this, other);
  }

  /** Equal infinities, such as two masked scores, have no difference, and share equally. */
  private static Tensor shareOfTerm(Tensor g, Tensor own, Tensor other) {
    return g.mul(own.eq(other).and(own.isInfinite()).where(0, own.sub(other)).sigmoid());
  }

  Binary MAXIMUM =
      Binary.of(BinaryOp.MAXIMUM, NUMBERS).orderingBools().gradient(choosing(Tensor::ge));

  @Override
  default Tensor maximum(Tensor other) {
    return MAXIMUM.apply(this, other);
  }

  @Override
  default Tensor maximum(double other) {
    return MAXIMUM.apply(this, other);
  }

  @Override
  default Tensor maximum(long other) {
    return MAXIMUM.apply(this, other);
  }

  Binary MINIMUM =
      Binary.of(BinaryOp.MINIMUM, NUMBERS).orderingBools().gradient(choosing(Tensor::le));

  @Override
  default Tensor minimum(Tensor other) {
    return MINIMUM.apply(this, other);
  }

  @Override
  default Tensor minimum(double other) {
    return MINIMUM.apply(this, other);
  }

  @Override
  default Tensor minimum(long other) {
    return MINIMUM.apply(this, other);
  }

  /**
   * Gives all of {@code g} to the operand that beats the other or is NaN, and half to each of two.
   */
  private static Binary.Derivative choosing(BinaryOperator<Tensor> beats) {
    BinaryOperator<Tensor> isChosen = (own, rival) -> beats.apply(own, rival).or(own.ne(own));
    Value.RuleOfTwo share =
        (g, own, rival) ->
            isChosen.apply(own, rival).where(isChosen.apply(rival, own).where(g.mul(0.5), g), 0);
    return (y, a, b) -> y.derive(a, a, b, share).derive(b, b, a, share);
  }
}
