package org.isotensor.spi;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The operations that an {@link Engine} may run itself. Override what your engine does correctly,
 * and return {@code null} for any call that it does not: it then runs in the host kernels or, for
 * dense layers and transposed products, as a composition of other operations.
 *
 * <p>A result is a new handle with exactly the stated shape and, unless said otherwise, the
 * operands' dtype. It must stay valid after the operands are released, and should not keep their
 * memory alive.
 *
 * <p>Arguments are checked and normalised. Neither an operand nor a result is empty. An operation
 * along an axis always gets the shape {@code [outer, n, inner]} and works along axis 1. Operands
 * that broadcast have the result's rank, and on each axis the result's length or 1.
 *
 * <p>The kernels of layers are declared by family, in the interfaces that this one extends.
 *
 * @param <H> the engine's type of handle
 */
public non-sealed interface Kernels<H>
    extends NormalizationKernels<H>, AttentionKernels<H>, ConvolutionKernels<H>, PoolingKernels<H> {
  /**
   * Returns a tensor filled with {@code value}: a {@code Float}, {@code Double}, {@code Integer} or
   * {@code Long} to match the dtype, or a {@code Byte} of 0 or 1 for {@code BOOL}.
   */
  default @Nullable H constant(DType dtype, Shape shape, Number value) {
    return null;
  }

  /** Applies a function to each element. */
  default @Nullable H unary(UnaryOp op, Operand<H> x) {
    return null;
  }

  /** Combines two operands of one dtype, broadcasting both to {@code result}. */
  default @Nullable H binary(BinaryOp op, Operand<H> a, Operand<H> b, Shape result) {
    return null;
  }

  /**
   * Applies a function that is neither a {@link UnaryOp} nor a {@link BinaryOp} to one or more
   * operands of one dtype, broadcasting them to {@code result}. The first is the tensor whose
   * method was called. {@link org.isotensor.Backend#placements} lists every function with its
   * dtypes.
   */
  default @Nullable H elementwise(
      ElementFunction function, List<Operand<H>> operands, Shape result) {
    return null;
  }

  /**
   * Compares two operands of one dtype, broadcasting both to {@code result}; gives {@code BOOL}.
   */
  default @Nullable H compare(Comparison op, Operand<H> a, Operand<H> b, Shape result) {
    return null;
  }

  /**
   * Copies from {@code a} where {@code condition} holds, else from {@code b}; all three broadcast.
   */
  default @Nullable H where(Operand<H> condition, Operand<H> a, Operand<H> b, Shape result) {
    return null;
  }

  /**
   * Converts to another dtype as Java's casts do: NaN gives the integer 0, and floats out of range
   * saturate. Everything but zero is true.
   */
  default @Nullable H cast(Operand<H> x, DType dtype) {
    return null;
  }

  /** Sums floats or {@code INT64} along axis 1, giving {@code [outer, inner]}. */
  default @Nullable H sum(Operand<H> x) {
    return null;
  }

  /** Returns the running sums of floats or {@code INT64} along axis 1. */
  default @Nullable H cumsum(Operand<H> x) {
    return null;
  }

  /**
   * Finds the extreme of floats or integers along axis 1, giving {@code [outer, inner]}; NaN wins.
   */
  default @Nullable H extreme(Extreme which, Operand<H> x) {
    return null;
  }

  /** As {@link #extreme}, but gives the {@code INT64} index of the first NaN or first extreme. */
  default @Nullable H argExtreme(Extreme which, Operand<H> x) {
    return null;
  }

  /**
   * Returns the {@code INT64} indices that sort floats or integers along axis 1. NaN is the largest
   * value, -0 equals 0, and equal values keep their order in both directions.
   */
  default @Nullable H argsort(Operand<H> x, boolean descending) {
    return null;
  }

  /** Multiplies floats or integers: {@code [batch, m, k]} by {@code [batch, k, n]}. */
  default @Nullable H matmul(Operand<H> a, Operand<H> b, Shape result) {
    return null;
  }

  /**
   * Permutes the axes: axis {@code i} of the result is axis {@code permutation[i]} of {@code x}.
   */
  default @Nullable H transpose(Operand<H> x, int[] permutation, Shape result) {
    return null;
  }

  /** Repeats {@code x} along those of its axes that have length 1. */
  default @Nullable H broadcast(Operand<H> x, Shape result) {
    return null;
  }

  /** Takes {@code result.dim(1)} entries of axis 1, from {@code start} on, by a positive step. */
  default @Nullable H slice(Operand<H> x, long start, long step, Shape result) {
    return null;
  }

  /** Reverses axis 1. */
  default @Nullable H flip(Operand<H> x) {
    return null;
  }

  /** Joins two or more matrices {@code [outer, n]} along axis 1. */
  default @Nullable H concat(List<Operand<H>> parts, Shape result) {
    return null;
  }

  /** Takes the entries {@code indices} of axis 1, each of them from 0 to {@code n - 1}. */
  default @Nullable H gather(Operand<H> x, int[] indices, Shape result) {
    return null;
  }

  /**
   * Returns {@code x}, floats or integers, with entry {@code i} of axis 1 of {@code updates} added
   * to entry {@code indices[i]}. Indices are in range, and may repeat.
   */
  default @Nullable H scatterAdd(Operand<H> x, int[] indices, Operand<H> updates) {
    return null;
  }

  /**
   * As {@link #matmul} of floats, with one operand given transposed: {@code a} as {@code [batch, k,
   * m]} if {@code left}, else {@code b} as {@code [batch, n, k]}.
   */
  default @Nullable H transposedMatmul(Operand<H> a, Operand<H> b, boolean left, Shape result) {
    return null;
  }

  /**
   * As {@link #matmul} of floats, with operands that are views: slices, transpositions, or one
   * matrix for a whole batch. {@code a} and {@code b} are their sources, of any shape.
   */
  default @Nullable H stridedMatmul(
      Operand<H> a, Matrices inA, Operand<H> b, Matrices inB, Shape result) {
    return null;
  }

  /**
   * Multiplies floats {@code [m, in]} by the transpose of {@code [out, in]}, and adds a bias {@code
   * [out]} to each row. If this declines, the product goes to {@link #transposedMatmul}.
   */
  default @Nullable H linear(Operand<H> x, Operand<H> weights, Operand<H> bias, Shape result) {
    return null;
  }
}
