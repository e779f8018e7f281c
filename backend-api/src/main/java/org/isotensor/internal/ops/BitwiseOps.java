package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.BITS;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;
import static org.isotensor.internal.shape.DTypeSet.INTEGERS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.ElementType;

/** Operations on the bits of integers, and on the sign and the last place of floats. */
public interface BitwiseOps extends Tensor {
  Binary BITWISE_AND = Binary.named("bitwiseAnd", INTEGERS).cheap().widened(BITS, Tensor::and);

  @Override
  default Tensor bitwiseAnd(Tensor other) {
    return BITWISE_AND.apply(this, other);
  }

  @Override
  default Tensor bitwiseAnd(long other) {
    return BITWISE_AND.apply(this, other);
  }

  Binary BITWISE_OR = Binary.named("bitwiseOr", INTEGERS).cheap().widened(BITS, Tensor::or);

  @Override
  default Tensor bitwiseOr(Tensor other) {
    return BITWISE_OR.apply(this, other);
  }

  @Override
  default Tensor bitwiseOr(long other) {
    return BITWISE_OR.apply(this, other);
  }

  Binary BITWISE_XOR = Binary.named("bitwiseXor", INTEGERS).cheap().widened(BITS, Tensor::xor);

  @Override
  default Tensor bitwiseXor(Tensor other) {
    return BITWISE_XOR.apply(this, other);
  }

  @Override
  default Tensor bitwiseXor(long other) {
    return BITWISE_XOR.apply(this, other);
  }

  Unary BITWISE_INVERT = Unary.named("bitwiseInvert", INTEGERS).widened(BITS, Tensor::not);

  @Override
  default Tensor bitwiseInvert() {
    return BITWISE_INVERT.apply(this);
  }

  Binary LEFT_SHIFT = Binary.named("bitwiseLeftShift", INTEGERS).cheap();

  @Override
  default Tensor bitwiseLeftShift(Tensor other) {
    return LEFT_SHIFT.apply(this, other);
  }

  @Override
  default Tensor bitwiseLeftShift(long other) {
    return LEFT_SHIFT.apply(this, other);
  }

  Binary RIGHT_SHIFT = Binary.named("bitwiseRightShift", INTEGERS).cheap();

  @Override
  default Tensor bitwiseRightShift(Tensor other) {
    return RIGHT_SHIFT.apply(this, other);
  }

  @Override
  default Tensor bitwiseRightShift(long other) {
    return RIGHT_SHIFT.apply(this, other);
  }

  @Override
  default Tensor signBit() {
    Value x = Value.open("signBit", this, NUMBERS);
    return Composition.unrecorded(
        x.core, "signBit", () -> (dtype().isFloat() ? COPY_SIGN.apply(1, x) : x).lt(0));
  }

  Binary COPY_SIGN =
      Binary.named("copySign", FLOATS)
          .cheap()
          .gradient(
              (y, a, b) ->
                  y.derive(
                          a,
                          a,
                          y,
                          (g, p, r) -> g.mul(p.sign().mul(Narrow.widen("copySign", r).sign())))
                      .flatIn(b));

  @Override
  default Tensor copySign(Tensor other) {
    return COPY_SIGN.apply(this, other);
  }

  @Override
  default Tensor copySign(double other) {
    return COPY_SIGN.apply(this, other);
  }

  Binary NEXT_AFTER =
      Binary.named("nextAfter", FLOATS)
          .cheap()
          .gradient((y, a, b) -> y.derive(a, g -> g).flatIn(b));

  @Override
  default Tensor nextAfter(Tensor other) {
    return NEXT_AFTER.apply(this, other);
  }

  @Override
  default Tensor nextAfter(double other) {
    String op = NEXT_AFTER.name();
    // The goal is compared, and so is rounded straight to the tensor's dtype.
    return NEXT_AFTER.apply(
        this, ElementType.of(Value.open(op, this, FLOATS).dtype()).element(op, other));
  }
}
