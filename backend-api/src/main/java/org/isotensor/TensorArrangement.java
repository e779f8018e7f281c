package org.isotensor;

import java.util.List;

/**
 * The methods that give the elements of a {@link Tensor} a new arrangement. They take any dtype,
 * and keep every bit of the elements that they copy.
 */
public sealed interface TensorArrangement permits Tensor {
  /** Exchanges two axes, as a view. {@code swapAxes(-1, -2)} transposes each matrix of a batch. */
  Tensor swapAxes(int first, int second);

  /**
   * Makes the axis {@code source} axis {@code destination} of the result, which is a view. The
   * other axes keep their order.
   */
  Tensor moveAxis(int source, int destination);

  /** As {@link #moveAxis(int, int)}, for several different axes at once. */
  Tensor moveAxis(int[] sources, int[] destinations);

  /** Returns a view of each entry of an axis, without that axis. It undoes {@code stack}. */
  List<Tensor> unstack(int axis);

  /**
   * Moves the entries of an axis {@code shift} places towards its end, or towards its start if that
   * is negative. Those that leave at one end come back at the other.
   */
  Tensor roll(long shift, int axis);

  /**
   * Repeats each entry of an axis {@code count} times in a row: {@code [1, 2]} becomes {@code [1,
   * 1, 2, 2]}. This is PyTorch's {@code repeat_interleave}; {@code tile} repeats the whole.
   */
  Tensor repeat(long count, int axis);

  /**
   * Repeats each entry of an axis as often as {@code counts} says, and so drops it for a count of
   * 0.
   *
   * @param counts a vector of integers with a count for each entry, or a single count for all
   */
  Tensor repeat(Tensor counts, int axis);

  /** Sets what lies above the main diagonal of each matrix in the last two axes to 0. */
  Tensor tril();

  /**
   * As {@link #tril()}, for the diagonal that lies so many columns to the right of the main one, or
   * to its left if the number is negative.
   */
  Tensor tril(long diagonal);

  /** Sets what lies below the main diagonal of each matrix in the last two axes to 0. */
  Tensor triu();

  /** As {@link #triu()}, for another diagonal, which is counted as in {@link #tril(long)}. */
  Tensor triu(long diagonal);

  /**
   * Extends the axes by copies of their own entries. Each array has a count for every axis, which
   * may be more than its length. An axis of length 0 cannot be extended.
   */
  Tensor pad(long[] before, long[] after, PadMode mode);
}
