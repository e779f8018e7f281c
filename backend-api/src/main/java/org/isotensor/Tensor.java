package org.isotensor;

/**
 * An immutable array in an engine's memory, safe to share between threads. Every operation returns
 * a new tensor, which the innermost {@link Scope} of the calling thread owns; without one, the
 * caller closes it. Storage that tensors share is freed when the last of them closes.
 *
 * <p>Operations follow NumPy: operands broadcast, and negative axes and indices count from the end.
 * Dtypes never mix: use {@link #cast}. A scalar operand is rounded to a float tensor's dtype, and
 * must be exact in any other. Integers wrap on overflow, and {@code BOOL} has an order but no
 * arithmetic. {@link Backend} lists the exceptions.
 *
 * <p>An operation on 16-bit floats is computed in {@code FLOAT32}, and its result is rounded once.
 * A scalar in such arithmetic is rounded only to {@code FLOAT32}. An operation on 8-bit integers is
 * computed in {@code INT32}, and its result wraps.
 *
 * <p>The operations are declared by family, in the interfaces that this one extends.
 */
public non-sealed interface Tensor
    extends GradientSource,
        TensorData,
        TensorArithmetic,
        TensorLogic,
        TensorFunctions,
        TensorReductions,
        TensorProducts,
        TensorMovement,
        TensorIndexing,
        TensorBitwise,
        TensorSpecialFunctions,
        TensorStatistics,
        TensorSorting,
        TensorArrangement,
        TensorContraction,
        TensorScatter,
        TensorActivations,
        TensorNormalization,
        TensorLosses,
        TensorAttention,
        TensorConvolution,
        TensorPooling,
        AutoCloseable {
  /** Returns the same elements, without a copy, as a constant to every tape. */
  Tensor stopGradient();

  /** Gives up this handle, and frees the storage if it was the last. A second call does nothing. */
  @Override
  void close();
}
