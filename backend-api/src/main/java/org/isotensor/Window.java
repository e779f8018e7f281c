package org.isotensor;

/**
 * A window that slides over images, for convolution and pooling: {@code Window.of(3,
 * 3).stride(2).padding(1)}. Each {@code Y} value applies down the height, each {@code X} across the
 * width.
 *
 * @param height the number of rows that the window reads
 * @param width the number of columns that the window reads
 * @param strideY the distance between its positions
 * @param strideX the distance between its positions
 * @param paddingY the rows added above and below the image
 * @param paddingX the columns added left and right of the image
 * @param dilationY the distance between the rows that it reads
 * @param dilationX the distance between the columns that it reads
 */
public record Window(
    int height,
    int width,
    int strideY,
    int strideX,
    int paddingY,
    int paddingX,
    int dilationY,
    int dilationX) {

  /** Checks that no padding is negative and that everything else is positive. */
  public Window {
    atLeast(1, "size", height, width);
    atLeast(1, "stride", strideY, strideX);
    atLeast(0, "padding", paddingY, paddingX);
    atLeast(1, "dilation", dilationY, dilationX);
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

  /** Returns the number of positions down an image, which is 0 if the window does not fit. */
  public long outputHeight(long imageHeight) {
    return positions(imageHeight, height, strideY, paddingY, dilationY);
  }

  /** Returns the number of positions across an image, which is 0 if the window does not fit. */
  public long outputWidth(long imageWidth) {
    return positions(imageWidth, width, strideX, paddingX, dilationX);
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
