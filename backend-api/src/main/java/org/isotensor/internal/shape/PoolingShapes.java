package org.isotensor.internal.shape;

import static org.isotensor.internal.shape.WindowAxes.FIRST_SPATIAL;

import java.util.List;
import org.isotensor.PoolingOptions;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Pool;
import org.isotensor.spi.WindowAxis;

/** The windows of one pooling, with the shapes that it goes from and to. */
public record PoolingShapes(Shape images, Pool pool, Shape pooled) {
  private static final List<String> LAYOUTS =
      List.of("[N, C, L]", "[N, C, H, W]", "[N, C, D, H, W]");

  public static PoolingShapes of(String op, Shape images, Pool.Kind kind, Window window) {
    Shape pooled = WindowShapes.pooled(op, images, window);
    List<WindowAxis> axes =
        List.of(
            new WindowAxis(window.strideY(), 1, window.paddingY(), window.paddingY()),
            new WindowAxis(window.strideX(), 1, window.paddingX(), window.paddingX()));
    return new PoolingShapes(
        images, new Pool(kind, List.of(window.height(), window.width()), axes), pooled);
  }

  public static PoolingShapes of(String op, Shape images, Pool.Kind kind, PoolingOptions options) {
    List<Integer> size = options.size();
    if (images.rank() != FIRST_SPATIAL + size.size()) {
      String expected = LAYOUTS.get(size.size() - 1) + " for a window of the size " + size;
      throw Checks.invalid(op, "the tensor's shape", images, expected);
    }
    List<WindowAxis> axes =
        WindowAxes.of(
            op,
            images,
            options.stride(),
            List.of(1),
            options.paddingBefore(),
            options.paddingAfter());
    long[] pooled = images.toLongArray();
    for (int i = 0; i < axes.size(); i++) {
      WindowAxis axis = axes.get(i);
      long length = images.dim(FIRST_SPATIAL + i);
      if (length == 0) {
        throw Checks.invalid(op, "the tensor's shape", images, "no spatial axis of length 0");
      }
      if (Math.max(axis.before(), axis.after()) >= size.get(i)) {
        throw Checks.invalid(op, "options", options, "padding smaller than the window");
      }
      long positions = positions(op, length, size.get(i), axis, options.isCeilMode());
      if (positions < 1) {
        throw Checks.invalid(
            op, "options", options, "a window that fits the padded tensor " + images);
      }
      pooled[FIRST_SPATIAL + i] = positions;
    }
    return new PoolingShapes(images, new Pool(kind, size, axes), Shapes.of(op, pooled));
  }

  /** Returns the shapes as kernels see them, for which a sequence is an image of height 1. */
  public PoolingShapes forKernels() {
    if (pool.axes().size() > 1) {
      return this;
    }
    List<WindowAxis> axes = List.of(new WindowAxis(1, 1, 0, 0), pool.axes().get(0));
    return new PoolingShapes(
        asImages(images),
        new Pool(pool.kind(), List.of(1, pool.size().get(0)), axes),
        asImages(pooled));
  }

  private static Shape asImages(Shape sequences) {
    return Shape.of(sequences.dim(0), sequences.dim(1), 1, sequences.dim(2));
  }

  private static long positions(String op, long length, int size, WindowAxis axis, boolean ceil) {
    long lastPixel = Shapes.exact(op, () -> Math.addExact(length, axis.before())) - 1;
    long slack = lastPixel + 1 - (size - axis.after());
    long steps = ceil ? -Math.floorDiv(-slack, axis.stride()) : Math.floorDiv(slack, axis.stride());
    // No window starts past the last pixel.
    return Math.min(steps, lastPixel / axis.stride()) + 1;
  }
}
