package org.isotensor.backend.nd4j;

import java.util.function.BiConsumer;
import org.isotensor.Window;

/** Slides a window by strided views, for the shapes that {@link ShapeRecords} does not admit. */
final class StridedWindows {
  private StridedWindows() {}

  /** Fills dense {@code [N, C, height, width, rows, columns]}. */
  static void unfold(Call c, View images, Window w, View patches) {
    try (Call step = c.nested()) {
      Pairwise.SECOND.run(patches, step.scalar(patches.dtype, 0), patches);
    }
    forEachTap(images, w, patches, Transform.ASSIGN::run);
  }

  /** Adds the patches to the pixels that they were read from. */
  static void fold(Call c, View patches, Window w, View images) {
    forEachTap(
        images,
        w,
        patches,
        (pixels, taps) -> {
          try (Call step = c.nested()) {
            View sums = step.copy(pixels);
            Pairwise.ADD.run(sums, step.copy(taps), sums);
            Transform.ASSIGN.run(sums, pixels);
          }
        });
  }

  /** Reduces each window, which has no padding or dilation, across and then down. */
  static void pool(Call c, Reduction reduction, View images, Window w, View z) {
    long planes = z.dims[0] * z.dims[1];
    long height = images.dims[2];
    View rows = images.reshape(planes * height, images.dims[3], 1);
    View across = c.allocate(z.dtype, planes, height, z.dims[3]);
    reduce(reduction, rows, w.width(), w.strideX(), across);
    reduce(reduction, across, w.height(), w.strideY(), z);
  }

  /** Reduces the windows along axis 1 of dense {@code [outer, n, inner]}. */
  private static void reduce(Reduction reduction, View x, long size, long stride, View z) {
    long inner = x.dims[2];
    long[] dims = {x.dims[0], (x.dims[1] - size) / stride + 1, size, inner};
    View windows = x.strided(0, dims, new long[] {x.strides[0], stride * inner, inner, 1});
    if (size == 1) {
      Transform.ASSIGN.run(windows, z.reshape(dims));
    } else {
      reduction.run(windows, z);
    }
  }

  /** Pairs the pixels that each tap of the window reads with their places in the patches. */
  private static void forEachTap(
      View images, Window w, View patches, BiConsumer<View, View> action) {
    long planes = images.dims[0] * images.dims[1];
    long width = images.dims[3];
    long[] pixelStrides = {images.strides[1], w.strideY() * width, w.strideX()};
    long[] tapStrides = {patches.strides[1], patches.strides[4], 1};
    for (long y = 0; y < w.height(); y++) {
      Span rows =
          Span.of(y * w.dilationY() - w.paddingY(), w.strideY(), patches.dims[4], images.dims[2]);
      for (long x = 0; x < w.width(); x++) {
        Span columns =
            Span.of(x * w.dilationX() - w.paddingX(), w.strideX(), patches.dims[5], width);
        if (rows.count > 0 && columns.count > 0) {
          long[] dims = {planes, rows.count, columns.count};
          long tap = y * patches.strides[2] + x * patches.strides[3];
          action.accept(
              images.strided(rows.pixel * width + columns.pixel, dims, pixelStrides),
              patches.strided(
                  tap + rows.position * patches.strides[4] + columns.position, dims, tapStrides));
        }
      }
    }
  }

  /** The positions at which a tap is inside the image: the first, its pixel, and their number. */
  private record Span(long position, long pixel, long count) {
    static Span of(long offset, long stride, long positions, long length) {
      long first = Math.max(0, -Math.floorDiv(offset, stride));
      long last = Math.min(positions - 1, Math.floorDiv(length - 1 - offset, stride));
      return new Span(first, offset + first * stride, last - first + 1);
    }
  }
}
