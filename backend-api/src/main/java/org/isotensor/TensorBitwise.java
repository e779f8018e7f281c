package org.isotensor;

/**
 * The operations on the bits of a {@link Tensor}'s elements. Integers are in two's complement, a
 * bool is one bit, and operands broadcast.
 */
public sealed interface TensorBitwise permits Tensor {
  /** Returns {@code this & other} of integers or bools. */
  Tensor bitwiseAnd(Tensor other);

  /** As {@link #bitwiseAnd(Tensor)}, with a scalar. */
  Tensor bitwiseAnd(long other);

  /** Returns {@code this | other} of integers or bools. */
  Tensor bitwiseOr(Tensor other);

  /** As {@link #bitwiseOr(Tensor)}, with a scalar. */
  Tensor bitwiseOr(long other);

  /** Returns {@code this ^ other} of integers or bools. */
  Tensor bitwiseXor(Tensor other);

  /** As {@link #bitwiseXor(Tensor)}, with a scalar. */
  Tensor bitwiseXor(long other);

  /** Flips every bit of integers or bools. */
  Tensor bitwiseInvert();

  /**
   * Shifts integers left by {@code other} bits. Unlike in Java, a count that is negative or not
   * below the dtype's width shifts every bit out, and gives 0.
   */
  Tensor bitwiseLeftShift(Tensor other);

  /** As {@link #bitwiseLeftShift(Tensor)}, with a scalar. */
  Tensor bitwiseLeftShift(long other);

  /**
   * Shifts integers right by {@code other} bits, and keeps their sign. Unlike in Java, a count that
   * is negative or not below the dtype's width shifts every bit out, and gives 0 or -1.
   */
  Tensor bitwiseRightShift(Tensor other);

  /** As {@link #bitwiseRightShift(Tensor)}, with a scalar. */
  Tensor bitwiseRightShift(long other);

  /**
   * Returns which floats or integers have their sign bit set, as {@code BOOL}. That includes -0.
   * The sign of a NaN that arithmetic has made depends on the processor.
   */
  Tensor signBit();

  /** Returns the magnitude of floats with the {@link #signBit} of {@code other}. */
  Tensor copySign(Tensor other);

  /** As {@link #copySign(Tensor)}, with a scalar. */
  Tensor copySign(double other);

  /**
   * Returns the neighbour of each float in the direction of {@code other}, or {@code other} if the
   * two are equal. The step is one of the tensor's own dtype.
   */
  Tensor nextAfter(Tensor other);

  /** As {@link #nextAfter(Tensor)}, with a scalar. */
  Tensor nextAfter(double other);
}
