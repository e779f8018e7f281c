package org.isotensor;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A window that slides over images, for convolution and pooling: {@code Window.of(3,
 * 3).stride(2).padding(1)}. Each {@code Y} value applies down the height, each {@code X} across the
 * width.
 *
 * <p>It is immutable. No padding may be negative, and everything else must be positive.
 */
public final class Window {
  private final int height;
  private final int width;
  private final int strideY;
  private final int strideX;
  private final int paddingY;
  private final int paddingX;
  private final int dilationY;
  private final int dilationX;

  private Window(
      int height,
      int width,
      int strideY,
      int strideX,
      int paddingY,
      int paddingX,
      int dilationY,
      int dilationX) {
    atLeast(1, "size", height, width);
    atLeast(1, "stride", strideY, strideX);
    atLeast(0, "padding", paddingY, paddingX);
    atLeast(1, "dilation", dilationY, dilationX);
    this.height = height;
    this.width = width;
    this.strideY = strideY;
    this.strideX = strideX;
    this.paddingY = paddingY;
    this.paddingX = paddingX;
    this.dilationY = dilationY;
    this.dilationX = dilationX;
  }

  /** Returns a window of this size with stride 1, no padding and no dilation. */
  public static Window of(int height, int width) {
    return new Window(height, width, 1, 1, 0, 0, 1, 1);
  }

  /** Returns this window with one stride for both directions. */
  public Window stride(int stride) {
    return stride(stride, stride);
  }

  /** Returns this window with these strides. */
  public Window stride(int y, int x) {
    return new Window(height, width, y, x, paddingY, paddingX, dilationY, dilationX);
  }

  /** Returns this window with one padding for all four sides. */
  public Window padding(int padding) {
    return padding(padding, padding);
  }

  /** Returns this window with these paddings. */
  public Window padding(int y, int x) {
    return new Window(height, width, strideY, strideX, y, x, dilationY, dilationX);
  }

  /** Returns this window with one dilation for both directions. */
  public Window dilation(int dilation) {
    return dilation(dilation, dilation);
  }

  /** Returns this window with these dilations. */
  public Window dilation(int y, int x) {
    return new Window(height, width, strideY, strideX, paddingY, paddingX, y, x);
  }

  /** Returns the number of rows that the window reads. */
  public int height() {
    return height;
  }

  /** Returns the number of columns that the window reads. */
  public int width() {
    return width;
  }

  /** Returns the number of rows between its positions. */
  public int strideY() {
    return strideY;
  }

  /** Returns the number of columns between its positions. */
  public int strideX() {
    return strideX;
  }

  /** Returns the number of rows added above the image, and below it. */
  public int paddingY() {
    return paddingY;
  }

  /** Returns the number of columns added left of the image, and right of it. */
  public int paddingX() {
    return paddingX;
  }

  /** Returns the distance between the rows that it reads. */
  public int dilationY() {
    return dilationY;
  }

  /** Returns the distance between the columns that it reads. */
  public int dilationX() {
    return dilationX;
  }

  /** Returns the number of positions down an image, which is 0 if the window does not fit. */
  public long outputHeight(long imageHeight) {
    return positions(imageHeight, height, strideY, paddingY, dilationY);
  }

  /** Returns the number of positions across an image, which is 0 if the window does not fit. */
  public long outputWidth(long imageWidth) {
    return positions(imageWidth, width, strideX, paddingX, dilationX);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Window window && Arrays.equals(values(), window.values());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values());
  }

  @Override
  public String toString() {
    return "Window(size %dx%d, stride %dx%d, padding %dx%d, dilation %dx%d)"
        .formatted(height, width, strideY, strideX, paddingY, paddingX, dilationY, dilationX);
  }

  private int[] values() {
    return new int[] {height, width, strideY, strideX, paddingY, paddingX, dilationY, dilationX};
  }

  private static long positions(long length, int size, int stride, int padding, int dilation) {
    long slack = length + 2L * padding - ((size - 1L) * dilation + 1);
    return slack < 0 ? 0 : slack / stride + 1;
  }

  private static void atLeast(int least, String name, int y, int x) {
    if (y < least || x < least) {
      throw new IllegalArgumentException(
          "window: %s is %d by %d, expected %d or more".formatted(name, y, x, least));
    }
  }
}
