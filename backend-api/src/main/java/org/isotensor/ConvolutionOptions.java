package org.isotensor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a convolution slides its kernel: {@code
 * ConvolutionOptions.defaults().withStride(2).withPadding(1)}. It is immutable.
 *
 * <p>A stride, dilation or padding is one value for all spatial axes, or one for each of them in
 * the order of the tensor's axes. No padding may be negative, and everything else must be positive.
 */
public final class ConvolutionOptions {
  private static final ConvolutionOptions DEFAULTS =
      new ConvolutionOptions(List.of(1), List.of(1), List.of(0), List.of(0), List.of(0), 1);

  private final List<Integer> stride;
  private final List<Integer> dilation;
  private final List<Integer> before;
  private final List<Integer> after;
  private final List<Integer> outputPadding;
  private final int groups;

  private ConvolutionOptions(
      List<Integer> stride,
      List<Integer> dilation,
      List<Integer> before,
      List<Integer> after,
      List<Integer> outputPadding,
      int groups) {
    this.stride = stride;
    this.dilation = dilation;
    this.before = before;
    this.after = after;
    this.outputPadding = outputPadding;
    this.groups = groups;
  }

  /** Returns stride 1, no dilation, no padding and one group. */
  public static ConvolutionOptions defaults() {
    return DEFAULTS;
  }

  /** Returns these options with this distance between the kernel's positions. */
  public ConvolutionOptions withStride(int... values) {
    return new ConvolutionOptions(
        checked("stride", values, 1), dilation, before, after, outputPadding, groups);
  }

  /** Returns these options with this distance between the elements that the kernel reads. */
  public ConvolutionOptions withDilation(int... values) {
    return new ConvolutionOptions(
        stride, checked("dilation", values, 1), before, after, outputPadding, groups);
  }

  /** Returns these options with so many zeros at both ends of each axis. */
  public ConvolutionOptions withPadding(int... values) {
    return withPaddingBefore(values).withPaddingAfter(values);
  }

  /** Returns these options with so many zeros at the start of each axis, such as top and left. */
  public ConvolutionOptions withPaddingBefore(int... values) {
    return new ConvolutionOptions(
        stride, dilation, checked("padding", values, 0), after, outputPadding, groups);
  }

  /** Returns these options with so many zeros at the end of each axis, such as bottom and right. */
  public ConvolutionOptions withPaddingAfter(int... values) {
    return new ConvolutionOptions(
        stride, dilation, before, checked("padding", values, 0), outputPadding, groups);
  }

  /**
   * Returns these options with a result that is so much longer at the end of each axis. Only {@link
   * Tensor#convTranspose2d} takes it, and only less than the stride.
   */
  public ConvolutionOptions withOutputPadding(int... values) {
    return new ConvolutionOptions(
        stride, dilation, before, after, checked("output padding", values, 0), groups);
  }

  /**
   * Returns these options with the channels of input and result cut into so many equal groups, each
   * convolved on its own. With one group for each channel, a convolution is depthwise.
   */
  public ConvolutionOptions withGroups(int count) {
    checked("groups", new int[] {count}, 1);
    return new ConvolutionOptions(stride, dilation, before, after, outputPadding, count);
  }

  /** Returns the stride, as it was given. */
  public List<Integer> stride() {
    return stride;
  }

  /** Returns the dilation, as it was given. */
  public List<Integer> dilation() {
    return dilation;
  }

  /** Returns the padding at the start of each axis, as it was given. */
  public List<Integer> paddingBefore() {
    return before;
  }

  /** Returns the padding at the end of each axis, as it was given. */
  public List<Integer> paddingAfter() {
    return after;
  }

  /** Returns the output padding, as it was given. */
  public List<Integer> outputPadding() {
    return outputPadding;
  }

  /** Returns the number of groups. */
  public int groups() {
    return groups;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ConvolutionOptions options && values().equals(options.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "ConvolutionOptions(stride %s, dilation %s, padding %s and %s, output padding %s, groups %d)"
        .formatted(stride, dilation, before, after, outputPadding, groups);
  }

  private List<Object> values() {
    return List.of(stride, dilation, before, after, outputPadding, groups);
  }

  private static List<Integer> checked(String name, int[] values, int least) {
    return AxisValues.checked("convolution options", name, values, least);
  }
}
