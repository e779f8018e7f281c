package org.isotensor;

import java.util.List;

/**
 * The methods that reshape, reorder, cut and join a {@link Tensor}. They keep every bit. {@code
 * transpose}, {@code slice}, {@code split} and {@code broadcastTo} return views, which are copied
 * only when an operation needs that, or when a slice alone would keep a larger tensor alive.
 */
public sealed interface TensorMovement permits Tensor {
  /**
   * Returns the same row-major elements under other dimensions, without a copy. One of them may be
   * -1, to be inferred.
   */
  Tensor reshape(long... dims);

  /** As {@link #reshape(long...)}. */
  Tensor reshape(Shape shape);

  /** Reverses the order of the axes. */
  Tensor transpose();

  /**
   * Permutes the axes: axis {@code i} of the result is axis {@code permutation[i]} of this tensor.
   */
  Tensor transpose(int... permutation);

  /** Repeats this tensor to fill a shape that it broadcasts to. */
  Tensor broadcastTo(Shape shape);

  /** As {@link #slice(int, long, long, long)} with step 1. */
  Tensor slice(int axis, long start, long stop);

  /**
   * Returns Python's {@code start:stop:step} of one axis. Bounds are clamped, so {@link
   * Long#MAX_VALUE} and {@link Long#MIN_VALUE} stand for open ends.
   */
  Tensor slice(int axis, long start, long stop, long step);

  /** Reverses the elements along every axis. */
  Tensor flip();

  /** Reverses the elements along these axes. */
  Tensor flip(int... axes);

  /**
   * Repeats the whole tensor along each axis. The shorter of the shape and {@code repeats} gets
   * leading ones.
   */
  Tensor tile(int... repeats);

  /** Removes every axis of length 1. */
  Tensor squeeze();

  /** Removes these axes, which must have length 1. */
  Tensor squeeze(int... axes);

  /** Inserts an axis of length 1, which is {@code axis} of the result. */
  Tensor expandDims(int axis);

  /** Joins this tensor and others, as {@link Backend#concat} does. */
  Tensor concat(int axis, Tensor... others);

  /** Joins this tensor and others along a new axis, as {@link Backend#stack} does. */
  Tensor stack(int axis, Tensor... others);

  /** Cuts an axis into equal parts. */
  List<Tensor> split(int axis, int parts);

  /** Cuts an axis into parts of these lengths, which must add up to its own. */
  List<Tensor> split(int axis, long[] lengths);

  /** Adds zeros before and after the elements; each array has a count for every axis. */
  Tensor pad(long[] before, long[] after);

  /** As {@link #pad(long[], long[])}, with another value. */
  Tensor pad(long[] before, long[] after, double value);

  /** As {@link #pad(long[], long[])}, with another value. */
  Tensor pad(long[] before, long[] after, long value);

  /** Returns the square matrix with this vector on its diagonal, or the diagonal of this matrix. */
  Tensor diag();
}
