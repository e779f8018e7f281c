package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 13: the operations that slide a window. */
final class ImageCases {
  /** Each argument differs between the directions somewhere, and some leave pixels unread. */
  static final List<Window> WINDOWS =
      List.of(
          Window.of(1, 1),
          Window.of(3, 2),
          Window.of(3, 3).padding(1),
          Window.of(2, 3).stride(2, 3),
          Window.of(3, 2).stride(1, 2).padding(2, 0),
          Window.of(2, 2).dilation(3, 2),
          Window.of(3, 2).stride(2).padding(1, 2).dilation(2),
          Window.of(1, 2).stride(3).padding(2, 3),
          Window.of(5, 6));

  static final List<Window> POOLS =
      List.of(
          Window.of(1, 1),
          Window.of(2, 2).stride(2),
          Window.of(3, 2),
          Window.of(2, 1).stride(3, 2),
          Window.of(3, 3).stride(2).padding(1),
          Window.of(3, 2).stride(1, 2).padding(2, 1),
          Window.of(5, 6),
          Window.of(7, 6).padding(1, 0));

  static final int HEIGHT = 5;
  static final int WIDTH = 6;

  private static final Window LARGE = Window.of(3, 3).padding(1);

  private ImageCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("13.1", "windows that do not fit", FLOATS, ImageCases::misfits),
        Family.of("13.1", "windows with extreme arguments", FLOATS, ImageCases::extremes),
        Family.of("13.2", "im2col and col2im", FLOATS, ImageCases::unfolding),
        Family.large(
            "13.2", "large im2col and col2im", FLOATS, c -> unfold(c, LARGE, 3, 5, 31, 33)),
        Family.of("13.3", "conv2d", FLOATS, ImageCases::convolution),
        Family.large("13.3", "large conv2d", FLOATS, ImageCases::largeConvolution),
        Family.of("13.4", "maxPool2d", FLOATS, ImageCases::maxPooling),
        Family.large(
            "13.4", "large maxPool2d", FLOATS, c -> largePooling(c, ProductOps::maxPool2d)),
        Family.of("13.5", "avgPool2d", FLOATS, ImageCases::averagePooling),
        Family.large(
            "13.5", "large avgPool2d", FLOATS, c -> largePooling(c, ProductOps::avgPool2d)));
  }

  private static void misfits(Cases c) {
    Dense images = c.values(1, 2, 3, 4);
    for (Window window : List.of(Window.of(4, 2), Window.of(2, 7).padding(1))) {
      c.refused(ProductOps.im2col(window), images);
      c.refused(ProductOps.conv2d(window), images, c.values(1, 2, window.height(), window.width()));
      c.refused(ProductOps.maxPool2d(window), images);
      c.refused(ProductOps.avgPool2d(window), images);
    }
    Window window = Window.of(2, 2);
    for (Function<Window, Op> pool :
        List.<Function<Window, Op>>of(ProductOps::maxPool2d, ProductOps::avgPool2d)) {
      c.refused(pool.apply(window), c.values(2, 3, 4));
      c.refused(pool.apply(window.padding(0, 2)), images);
      c.refused(pool.apply(window.dilation(2, 1)), images);
    }
    c.refused(ProductOps.im2col(window), c.values(3, 4));
    c.refused(ProductOps.conv2d(1, 0, 3), images, c.values(1, 2, 2, 2));
    c.refused(ProductOps.conv2d(window), images, c.values(1, 3, 2, 2));
    c.refused(ProductOps.conv2d(window), images, c.values(1, 2, 2, 3));
    c.refused(ProductOps.conv2d(1, 0, 1), images, c.values(2, 2));
    c.refused(ProductOps.col2im(3, 4, window), c.values(1, 8, 5));
    c.refused(ProductOps.col2im(3, 4, window), c.values(1, 7, 6));
    c.refused(ProductOps.col2im(3, 4, window), c.values(8, 6));
    c.refused(ProductOps.col2im(-3, 4, window), c.values(1, 8, 6));
  }

  /** These are valid or plainly too large, and overflow an engine that counts in 32 bits. */
  private static void extremes(Cases c) {
    int huge = Integer.MAX_VALUE;
    Dense images = c.values(1, 2, HEIGHT, WIDTH);
    Window once = Window.of(2, 2).stride(huge);
    c.add(ProductOps.maxPool2d(once), images);
    c.add(ProductOps.avgPool2d(once.padding(1)), images);
    for (Window window : List.of(once, once.padding(1), Window.of(1, 1).dilation(huge))) {
      unfold(c, window, images.dims());
      c.add(ProductOps.conv2d(window), images, c.values(3, 2, window.height(), window.width()));
    }
    c.refused(ProductOps.im2col(Window.of(3, 3).dilation(huge)), images);
    c.refused(ProductOps.im2col(Window.of(1, 1).padding(huge)), images);
    c.refused(ProductOps.maxPool2d(Window.of(huge, huge)), images);
    c.refused(ProductOps.conv2d(1, huge, 1), images, c.values(1, 2, 1, 1));
  }

  private static void unfolding(Cases c) {
    Window window = Window.of(1, 2);
    Dense columns = c.vector(1, 2, 2, 3).reshape(1, 2, 2);
    c.gives(columns, ProductOps.im2col(window), c.vector(1, 2, 3).reshape(1, 1, 1, 3));
    c.gives(c.vector(1, 4, 3).reshape(1, 1, 1, 3), ProductOps.col2im(1, 3, window), columns);
    WINDOWS.forEach(each -> unfold(c, each, 2, 3, HEIGHT, WIDTH));
    unfold(c, window, 0, 3, HEIGHT, WIDTH);
    unfold(c, window, 2, 0, HEIGHT, WIDTH);
  }

  private static void unfold(Cases c, Window window, int... dims) {
    c.add(ProductOps.im2col(window), c.fragile(dims));
    c.add(
        ProductOps.col2im(dims[2], dims[3], window),
        c.sprinkled(c.values(Images.unfoldedDims(dims, window)), 100, NAN, INF));
  }

  private static void convolution(Cases c) {
    Dense row = c.vector(1, 2, 3).reshape(1, 1, 1, 3);
    Op plain = ProductOps.conv2d(1, 0, 1);
    c.gives(c.vector(21, 32).reshape(1, 1, 1, 2), plain, row, c.vector(1, 10).reshape(1, 1, 1, 2));
    for (Window window : WINDOWS) {
      Op conv = ProductOps.conv2d(window);
      c.add(conv, c.values(2, 3, HEIGHT, WIDTH), c.values(4, 3, window.height(), window.width()));
      c.add(conv, c.values(1, 1, HEIGHT, WIDTH), c.values(1, 1, window.height(), window.width()));
    }
    c.add(ProductOps.conv2d(2, 1, 2), c.values(2, 2, 7, 8), c.values(3, 2, 2, 3));
    c.add(plain, c.values(1, 2, 6, 7).with(9, NAN).with(80, INF), c.tied(3, 2, 2, 2));
    c.add(plain, c.values(0, 2, 4, 4), c.values(3, 2, 2, 2));
    c.add(plain, c.values(2, 0, 4, 4), c.values(3, 0, 2, 2));
    c.add(plain, c.values(2, 2, 4, 4), c.values(0, 2, 2, 2));
  }

  private static void largeConvolution(Cases c) {
    // Engines change algorithm with the batch, the channels and the size of the kernel.
    c.add(ProductOps.conv2d(LARGE), c.values(17, 8, 13, 15), c.values(17, 8, 3, 3));
    c.add(ProductOps.conv2d(2, 2, 1), c.values(2, 3, 61, 67), c.values(9, 3, 5, 5));
    c.add(ProductOps.conv2d(1, 0, 1), c.values(2, 35, 17, 19), c.values(33, 35, 1, 1));
  }

  private static void pooling(Cases c, Function<Window, Op> pool) {
    for (Window window : POOLS) {
      c.add(pool.apply(window), c.uniform(-3, 1, 2, 3, HEIGHT, WIDTH));
      c.add(pool.apply(window), c.sprinkled(c.values(1, 2, HEIGHT, WIDTH), 12, NAN, INF, -INF));
    }
    // No memory could hold these images with their padding.
    Window vast = Window.of(1 << 30, 1 << 30).padding((1 << 30) - 1).stride(1 << 30);
    Dense pixel = c.values(1, 2, 1, 1);
    c.gives(pixel, pool.apply(vast), pixel);
    c.add(pool.apply(Window.of(2, 2)), c.values(0, 3, HEIGHT, WIDTH));
    c.add(pool.apply(Window.of(2, 2)), c.values(2, 0, HEIGHT, WIDTH));
  }

  private static void maxPooling(Cases c) {
    Op pool = ProductOps.maxPool2d(Window.of(2, 2));
    for (int place = 0; place < 4; place++) {
      c.gives(c.filled(NAN, 1, 1, 1, 1), pool, c.values(1, 1, 2, 2).with(place, NAN));
    }
    c.gives(c.filled(-INF, 1, 1, 1, 1), pool, c.filled(-INF, 1, 1, 2, 2));
    c.add(pool, c.filled(-Rounding.largest(c.dtype()), 1, 1, 2, 2));
    pooling(c, ProductOps::maxPool2d);
  }

  private static void averagePooling(Cases c) {
    Expected ones =
        Expected.within(
            c.dtype(), Dims.of(1, 1, 3, 3), i -> new Estimate(1, 13 * Rounding.unit(c.dtype())));
    c.gives(ones, ProductOps.avgPool2d(LARGE), c.filled(1, 1, 1, 3, 3));
    pooling(c, ProductOps::avgPool2d);
    // Core offers an engine no window of more than 128 elements, in which a plain sum would drift.
    for (int width : new int[] {128, 129, 30_000}) {
      c.add(ProductOps.avgPool2d(Window.of(1, width)), c.filled(0.1, 1, 2, 2, width));
    }
  }

  private static void largePooling(Cases c, Function<Window, Op> pool) {
    Dense images = c.values(3, 17, 37, 41);
    c.add(pool.apply(Window.of(2, 2).stride(2)), images);
    c.add(pool.apply(Window.of(2, 2).stride(2)), c.sprinkled(images, 500, NAN));
    c.add(pool.apply(LARGE.stride(2)), images);
  }
}
