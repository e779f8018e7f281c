package org.isotensor;

/** The methods of a {@link Tensor} that make and use masks. */
public sealed interface TensorLogic permits Tensor {
  /** Returns {@code this == other}, as {@code BOOL}. */
  Tensor eq(Tensor other);

  /** As {@link #eq(Tensor)}, with a scalar. */
  Tensor eq(double other);

  /** As {@link #eq(Tensor)}, with a scalar. */
  Tensor eq(long other);

  /** Returns {@code this != other}, as {@code BOOL}. */
  Tensor ne(Tensor other);

  /** As {@link #ne(Tensor)}, with a scalar. */
  Tensor ne(double other);

  /** As {@link #ne(Tensor)}, with a scalar. */
  Tensor ne(long other);

  /** Returns {@code this < other}, as {@code BOOL}. */
  Tensor lt(Tensor other);

  /** As {@link #lt(Tensor)}, with a scalar. */
  Tensor lt(double other);

  /** As {@link #lt(Tensor)}, with a scalar. */
  Tensor lt(long other);

  /** Returns {@code this <= other}, as {@code BOOL}. */
  Tensor le(Tensor other);

  /** As {@link #le(Tensor)}, with a scalar. */
  Tensor le(double other);

  /** As {@link #le(Tensor)}, with a scalar. */
  Tensor le(long other);

  /** Returns {@code this > other}, as {@code BOOL}. */
  Tensor gt(Tensor other);

  /** As {@link #gt(Tensor)}, with a scalar. */
  Tensor gt(double other);

  /** As {@link #gt(Tensor)}, with a scalar. */
  Tensor gt(long other);

  /** Returns {@code this >= other}, as {@code BOOL}. */
  Tensor ge(Tensor other);

  /** As {@link #ge(Tensor)}, with a scalar. */
  Tensor ge(double other);

  /** As {@link #ge(Tensor)}, with a scalar. */
  Tensor ge(long other);

  /** Returns which elements are NaN, as {@code BOOL}. Only floats can be. */
  Tensor isNaN();

  /** Returns which elements are infinite, as {@code BOOL}. Only floats can be. */
  Tensor isInfinite();

  /** Returns which elements are neither NaN nor infinite, as {@code BOOL}. */
  Tensor isFinite();

  /** Returns the logical and of {@code BOOL} tensors. */
  Tensor and(Tensor other);

  /** As {@link #and(Tensor)}, with a scalar. */
  Tensor and(boolean other);

  /** Returns the logical or of {@code BOOL} tensors. */
  Tensor or(Tensor other);

  /** As {@link #or(Tensor)}, with a scalar. */
  Tensor or(boolean other);

  /** Returns where exactly one of two {@code BOOL} tensors holds. */
  Tensor xor(Tensor other);

  /** As {@link #xor(Tensor)}, with a scalar. */
  Tensor xor(boolean other);

  /** Returns the logical negation of a {@code BOOL} tensor. */
  Tensor not();

  /** Returns {@code ifTrue} where this {@code BOOL} tensor holds, and {@code ifFalse} elsewhere. */
  Tensor where(Tensor ifTrue, Tensor ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(Tensor ifTrue, double ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(double ifTrue, Tensor ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(Tensor ifTrue, long ifFalse);

  /** As {@link #where(Tensor, Tensor)}, with a scalar. */
  Tensor where(long ifTrue, Tensor ifFalse);
}
