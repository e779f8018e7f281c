package org.isotensor;

/** The sums, extremes and orders along the axes of a {@link Tensor}. */
public sealed interface TensorReductions permits Tensor {
  /**
   * Returns the sum of all elements, 0 if there are none; integers and {@code BOOL} give {@code
   * INT64}.
   */
  Tensor sum();

  /** As {@link #sum()}, over just these axes; an empty array reduces nothing. */
  Tensor sum(int... axes);

  /** As {@link #sum(int...)}, and leaves those axes in the shape with length 1. */
  Tensor sumKeepDims(int... axes);

  /** As {@link #sum()}, and leaves every axis in the shape with length 1. */
  Tensor sumKeepDims();

  /** Returns the mean of all elements, which must be floats; NaN if there are none. */
  Tensor mean();

  /** As {@link #mean()}, over just these axes; an empty array reduces nothing. */
  Tensor mean(int... axes);

  /** As {@link #mean(int...)}, and leaves those axes in the shape with length 1. */
  Tensor meanKeepDims(int... axes);

  /** As {@link #mean()}, and leaves every axis in the shape with length 1. */
  Tensor meanKeepDims();

  /** Returns the largest element, or NaN if there is one; having none is an error. */
  Tensor max();

  /** As {@link #max()}, over just these axes; an empty array reduces nothing. */
  Tensor max(int... axes);

  /** As {@link #max(int...)}, and leaves those axes in the shape with length 1. */
  Tensor maxKeepDims(int... axes);

  /** As {@link #max()}, and leaves every axis in the shape with length 1. */
  Tensor maxKeepDims();

  /** Returns the smallest element, or NaN if there is one; having none is an error. */
  Tensor min();

  /** As {@link #min()}, over just these axes; an empty array reduces nothing. */
  Tensor min(int... axes);

  /** As {@link #min(int...)}, and leaves those axes in the shape with length 1. */
  Tensor minKeepDims(int... axes);

  /** As {@link #min()}, and leaves every axis in the shape with length 1. */
  Tensor minKeepDims();

  /**
   * Returns the {@code INT64} index, along an axis, of the first NaN or else the first largest
   * element.
   */
  Tensor argmax(int axis);

  /**
   * Returns the {@code INT64} index, along an axis, of the first NaN or else the first smallest
   * element.
   */
  Tensor argmin(int axis);

  /**
   * Returns the {@code INT64} indices that sort an axis in ascending order, stably, with NaN last.
   */
  Tensor argsort(int axis);

  /**
   * Returns the {@code k} largest elements along an axis. NaN is the largest, and of equal ones the
   * first comes first.
   */
  TopK topK(int k, int axis);

  /** Returns the running sums along an axis; integers and {@code BOOL} give {@code INT64}. */
  Tensor cumsum(int axis);

  /** As {@link #cumsum(int)}, of the elements that {@code scan} names; the sum of none is 0. */
  Tensor cumsum(int axis, Scan scan);

  /** Returns the running products along an axis; integers and {@code BOOL} give {@code INT64}. */
  Tensor cumprod(int axis);

  /**
   * As {@link #cumprod(int)}, of the elements that {@code scan} names; the product of none is 1.
   */
  Tensor cumprod(int axis, Scan scan);

  /** Returns each number along an axis less the one before it, so the axis loses one entry. */
  Tensor diff(int axis);

  /** Applies {@link #diff(int)} {@code order} times, or until the axis is empty. */
  Tensor diff(int axis, int order);
}
