package org.isotensor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The window of {@link Tensor#maxPool} and {@link Tensor#avgPool}, and how it slides: {@code
 * PoolingOptions.of(3, 3).withStride(2).withPadding(1)}. It is immutable.
 *
 * <p>A stride or padding is one value for all spatial axes, or one for each of them in the order of
 * the tensor's axes. A padding must be smaller than the window.
 */
public final class PoolingOptions {
  private static final List<Integer> NO_PADDING = List.of(0);

  private final List<Integer> size;
  private final List<Integer> stride;
  private final List<Integer> before;
  private final List<Integer> after;
  private final boolean ceilMode;
  private final boolean paddingCounted;

  private PoolingOptions(
      List<Integer> size,
      List<Integer> stride,
      List<Integer> before,
      List<Integer> after,
      boolean ceilMode,
      boolean paddingCounted) {
    this.size = size;
    this.stride = stride;
    this.before = before;
    this.after = after;
    this.ceilMode = ceilMode;
    this.paddingCounted = paddingCounted;
  }

  /**
   * Returns a window with this size along each of one, two or three spatial axes. It moves by its
   * own size, and has no padding.
   */
  public static PoolingOptions of(int... size) {
    List<Integer> lengths = checked("size", size, 1);
    return new PoolingOptions(lengths, lengths, NO_PADDING, NO_PADDING, false, true);
  }

  /** Returns these options with this distance between the window's positions. */
  public PoolingOptions withStride(int... values) {
    return new PoolingOptions(
        size, checked("stride", values, 1), before, after, ceilMode, paddingCounted);
  }

  /** Returns these options with this padding at both ends of each axis. */
  public PoolingOptions withPadding(int... values) {
    return withPaddingBefore(values).withPaddingAfter(values);
  }

  /** Returns these options with this padding at the start of each axis, such as top and left. */
  public PoolingOptions withPaddingBefore(int... values) {
    return new PoolingOptions(
        size, stride, checked("padding", values, 0), after, ceilMode, paddingCounted);
  }

  /** Returns these options with this padding at the end of each axis, such as bottom and right. */
  public PoolingOptions withPaddingAfter(int... values) {
    return new PoolingOptions(
        size, stride, before, checked("padding", values, 0), ceilMode, paddingCounted);
  }

  /**
   * Returns these options with the number of positions rounded up, or by default down. Rounded up,
   * the last window may reach past the padded axis, as long as it holds an element.
   */
  public PoolingOptions withCeilMode(boolean ceil) {
    return new PoolingOptions(size, stride, before, after, ceil, paddingCounted);
  }

  /**
   * Returns these options with an average that counts the padding as zeros, which is the default,
   * or leaves it out. A maximum always leaves it out.
   */
  public PoolingOptions withPaddingCounted(boolean counted) {
    return new PoolingOptions(size, stride, before, after, ceilMode, counted);
  }

  /** Returns the window's size along each spatial axis. */
  public List<Integer> size() {
    return size;
  }

  /** Returns the stride, as it was given. */
  public List<Integer> stride() {
    return stride;
  }

  /** Returns the padding at the start of each axis, as it was given. */
  public List<Integer> paddingBefore() {
    return before;
  }

  /** Returns the padding at the end of each axis, as it was given. */
  public List<Integer> paddingAfter() {
    return after;
  }

  /** Returns whether the number of positions is rounded up. */
  public boolean isCeilMode() {
    return ceilMode;
  }

  /** Returns whether an average counts the padding. */
  public boolean isPaddingCounted() {
    return paddingCounted;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PoolingOptions options && values().equals(options.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "PoolingOptions(size %s, stride %s, padding %s and %s, ceil mode %s, padding counted %s)"
        .formatted(values().toArray());
  }

  private List<Object> values() {
    return List.of(size, stride, before, after, ceilMode, paddingCounted);
  }

  private static List<Integer> checked(String name, int[] values, int least) {
    return AxisValues.checked("pooling options", name, values, least);
  }
}
