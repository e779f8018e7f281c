package org.isotensor.internal.shape;

import org.isotensor.Shape;
import org.isotensor.Window;

/** The shapes that a window gives as it slides over images {@code [N, C, H, W]}. */
public final class WindowShapes {
  private WindowShapes() {}

  /** The shape with one element for each image, each of {@code channels} and each position. */
  public static Shape output(String op, Shape images, long channels, Window window) {
    long height = Checks.notNull(op, "window", window).outputHeight(images.dim(2));
    long width = window.outputWidth(images.dim(3));
    if (height == 0 || width == 0) {
      throw Checks.invalid(op, "window", window, "one that fits the padded images " + images);
    }
    return Shapes.of(op, images.dim(0), channels, height, width);
  }

  /** The shape of the unfolded images. */
  public static Shape columns(String op, Shape images, Window window) {
    Shape output = output(op, images, images.dim(1), window);
    return Shapes.of(
        op,
        images.dim(0),
        Shapes.exact(op, () -> Math.multiplyExact(images.dim(1), area(window))),
        Shapes.product(output, 2, 4));
  }

  /** As {@link #output}, for pooling, in which every window must hold an element. */
  public static Shape pooled(String op, Shape images, Window window) {
    Shape shape = output(op, checkImages(op, images), images.dim(1), window);
    if (window.dilationY() != 1
        || window.dilationX() != 1
        || window.paddingY() >= window.height()
        || window.paddingX() >= window.width()) {
      throw Checks.invalid(
          op, "window", window, "no dilation, and padding smaller than the window");
    }
    if (images.dim(2) == 0 || images.dim(3) == 0) {
      throw Checks.invalid(op, "the tensor's shape", images, "images with elements to pool");
    }
    return shape;
  }

  public static Shape checkImages(String op, Shape shape) {
    Checks.rank(op, "the tensor", shape, 4, "images [N, C, H, W]");
    return shape;
  }

  public static long area(Window window) {
    return (long) window.height() * window.width();
  }

  public static boolean isPadded(Window window) {
    return window.paddingY() > 0 || window.paddingX() > 0;
  }
}
