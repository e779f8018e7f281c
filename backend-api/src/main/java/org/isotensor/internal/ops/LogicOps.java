package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.BOOLS;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;

/** Comparisons, which make masks, and the operations that combine and apply masks. */
public interface LogicOps extends Tensor {
  Binary EQ = Binary.of(Comparison.EQ, ANY);

  @Override
  default Tensor eq(Tensor other) {
    return EQ.apply(this, other);
  }

  @Override
  default Tensor eq(double other) {
    return EQ.apply(this, other);
  }

  @Override
  default Tensor eq(long other) {
    return EQ.apply(this, other);
  }

  Binary NE = Binary.of(Comparison.NE, ANY);

  @Override
  default Tensor ne(Tensor other) {
    return NE.apply(this, other);
  }

  @Override
  default Tensor ne(double other) {
    return NE.apply(this, other);
  }

  @Override
  default Tensor ne(long other) {
    return NE.apply(this, other);
  }

  Binary LT = Binary.of(Comparison.LT, NUMBERS).orderingBools();

  @Override
  default Tensor lt(Tensor other) {
    return LT.apply(this, other);
  }

  @Override
  default Tensor lt(double other) {
    return LT.apply(this, other);
  }

  @Override
  default Tensor lt(long other) {
    return LT.apply(this, other);
  }

  Binary LE = Binary.of(Comparison.LE, NUMBERS).orderingBools();

  @Override
  default Tensor le(Tensor other) {
    return LE.apply(this, other);
  }

  @Override
  default Tensor le(double other) {
    return LE.apply(this, other);
  }

  @Override
  default Tensor le(long other) {
    return LE.apply(this, other);
  }

  Binary GT = Binary.of(Comparison.GT, NUMBERS).orderingBools();

  @Override
  default Tensor gt(Tensor other) {
    return GT.apply(this, other);
  }

  @Override
  default Tensor gt(double other) {
    return GT.apply(this, other);
  }

  @Override
  default Tensor gt(long other) {
    return GT.apply(this, other);
  }

  Binary GE = Binary.of(Comparison.GE, NUMBERS).orderingBools();

  @Override
  default Tensor ge(Tensor other) {
    return GE.apply(this, other);
  }

  @Override
  default Tensor ge(double other) {
    return GE.apply(this, other);
  }

  @Override
  default Tensor ge(long other) {
    return GE.apply(this, other);
  }

  @Override
  default Tensor isNaN() {
    return Composition.of(Value.open("isNaN", this).core, "isNaN", () -> ne(this));
  }

  @Override
  default Tensor isInfinite() {
    return Composition.of(
        Value.open("isInfinite", this).core,
        "isInfinite",
        () -> dtype().isFloat() ? abs().eq(Double.POSITIVE_INFINITY) : ne(this));
  }

  @Override
  default Tensor isFinite() {
    return Composition.of(
        Value.open("isFinite", this).core,
        "isFinite",
        () -> dtype().isFloat() ? abs().lt(Double.POSITIVE_INFINITY) : eq(this));
  }

  Binary AND = Binary.of(BinaryOp.AND, BOOLS);

  @Override
  default Tensor and(Tensor other) {
    return AND.apply(this, other);
  }

  @Override
  default Tensor and(boolean other) {
    return AND.apply(this, other ? 1L : 0L);
  }

  Binary OR = Binary.of(BinaryOp.OR, BOOLS);

  @Override
  default Tensor or(Tensor other) {
    return OR.apply(this, other);
  }

  @Override
  default Tensor or(boolean other) {
    return OR.apply(this, other ? 1L : 0L);
  }

  Binary XOR = Binary.of("xor", Comparison.NE, BOOLS);

  @Override
  default Tensor xor(Tensor other) {
    return XOR.apply(this, other);
  }

  @Override
  default Tensor xor(boolean other) {
    return XOR.apply(this, other ? 1L : 0L);
  }

  Unary NOT = Unary.of(UnaryOp.NOT, BOOLS);

  @Override
  default Tensor not() {
    return NOT.apply(this);
  }

  Operation WHERE = Operation.of("where", ANY, x -> x.eq(x).where(x, x));

  @Override
  default Tensor where(Tensor ifTrue, Tensor ifFalse) {
    String op = WHERE.name();
    Value condition = Value.open(op, this, BOOLS);
    Value a = condition.core.own(op, "ifTrue", ifTrue);
    Value b = a.alike(op, "ifFalse", ifFalse);
    Shape shape = Broadcast.shapeOf(op, shape(), Broadcast.shapeOf(op, a.shape(), b.shape()));
    Broadcast merged = Broadcast.merge(shape, shape(), a.shape(), b.shape());
    return Launch.like(a, op, shape, merged.result())
        .elementwise()
        .run(
            pins -> {
              Operand<Object> mask = pins.operand(condition, merged.operands().get(0));
              Operand<Object> left = pins.operand(a, merged.operands().get(1));
              Operand<Object> right = pins.operand(b, merged.operands().get(2));
              return kernels -> kernels.where(mask, left, right, merged.result());
            })
        .derive(a, condition, (g, mask) -> mask.where(g, 0))
        .derive(b, condition, (g, mask) -> mask.where(0, g));
  }

  @Override
  default Tensor where(Tensor ifTrue, double ifFalse) {
    try (Value scalar = scalarBeside("ifTrue", ifTrue, ifFalse)) {
      return where(ifTrue, scalar);
    }
  }

  @Override
  default Tensor where(Tensor ifTrue, long ifFalse) {
    try (Value scalar = scalarBeside("ifTrue", ifTrue, ifFalse)) {
      return where(ifTrue, scalar);
    }
  }

  @Override
  default Tensor where(double ifTrue, Tensor ifFalse) {
    try (Value scalar = scalarBeside("ifFalse", ifFalse, ifTrue)) {
      return where(scalar, ifFalse);
    }
  }

  @Override
  default Tensor where(long ifTrue, Tensor ifFalse) {
    try (Value scalar = scalarBeside("ifFalse", ifFalse, ifTrue)) {
      return where(scalar, ifFalse);
    }
  }

  private Value scalarBeside(String argument, Tensor other, Number value) {
    return Constants.scalarLike("where", Value.of(this).core.own("where", argument, other), value);
  }
}
