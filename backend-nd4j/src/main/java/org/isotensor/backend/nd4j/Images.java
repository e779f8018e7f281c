package org.isotensor.backend.nd4j;

import java.util.Arrays;
import java.util.List;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/** Convolution and pooling of {@code [N, C, H, W]}. */
final class Images {
  private static final double NEARLY_LOWEST = -3.4e38;
  private static final long EXPLICIT_PADDING = 0;

  private Images() {}

  static @Nullable View im2col(Call c, View images, Window w, long[] dims) {
    if (overflows(images.dims, w)) {
      return null;
    }
    View z = c.allocate(images.dtype, dims);
    unfold(images, w, z);
    return z;
  }

  static @Nullable View col2im(Call c, View columns, Window w, long[] dims) {
    if (overflows(dims, w)) {
      return null;
    }
    View z = c.repeat(c.scalar(columns.dtype, 0), dims);
    NamedOp.run(
        "col2im",
        List.of(columns.reshape(patchDims(dims, w))),
        z,
        w.strideY(),
        w.strideX(),
        w.paddingY(),
        w.paddingX(),
        dims[2],
        dims[3],
        w.dilationY(),
        w.dilationX(),
        EXPLICIT_PADDING);
    return z;
  }

  /** ND4J's own conv2d takes these steps too, but unfolds the whole batch at once. */
  static @Nullable View conv2d(Call c, View images, View kernel, Window w, long[] dims) {
    long depth = kernel.strides[0];
    long positions = dims[2] * dims[3];
    if (overflows(images.dims, w) || depth * positions > Integer.MAX_VALUE) {
      return null;
    }
    View z = c.allocate(images.dtype, dims[0], dims[1], positions);
    View columns = c.allocate(images.dtype, depth, positions);
    for (long i = 0; i < dims[0]; i++) {
      View image =
          images.part(i * images.strides[0], 1, images.dims[1], images.dims[2], images.dims[3]);
      unfold(image, w, columns);
      Blas.multiply(kernel.reshape(dims[1], depth), columns, Blas.matrix(z, i));
    }
    return z.reshape(dims);
  }

  // ND4J's max pooling skips NaN, and never answers less than about the lowest finite number.
  static @Nullable View maxPool(Call c, View images, Window w, long[] dims) {
    View z = Blas.hasNan(images) ? null : pool(c, "maxpool2d", images, w, dims);
    return z == null || c.any(c.zip(Pairwise.GT, c.scalar(z.dtype, NEARLY_LOWEST), z)) ? null : z;
  }

  static @Nullable View avgPool(Call c, View images, Window w, long[] dims) {
    return pool(c, "avgpool2d", images, w, dims);
  }

  private static @Nullable View pool(Call c, String name, View images, Window w, long[] dims) {
    if (overflows(images.dims, w)) {
      return null;
    }
    View z = c.allocate(images.dtype, dims);
    NamedOp.run(
        name, List.of(images), z, arguments(w, /* count padding */ 0, /* channels last */ 0));
    return z;
  }

  private static void unfold(View images, Window w, View columns) {
    NamedOp.run(
        "im2col", List.of(images), columns.reshape(patchDims(images.dims, w)), arguments(w));
  }

  private static long[] patchDims(long[] images, Window w) {
    return new long[] {
      images[0],
      images[1],
      w.height(),
      w.width(),
      w.outputHeight(images[2]),
      w.outputWidth(images[3])
    };
  }

  private static long[] arguments(Window w, long... more) {
    long[] common = {
      w.height(),
      w.width(),
      w.strideY(),
      w.strideX(),
      w.paddingY(),
      w.paddingX(),
      w.dilationY(),
      w.dilationX(),
      EXPLICIT_PADDING
    };
    long[] all = Arrays.copyOf(common, common.length + more.length);
    System.arraycopy(more, 0, all, common.length, more.length);
    return all;
  }

  // ND4J computes positions in the padded image as 32-bit integers.
  private static boolean overflows(long[] images, Window w) {
    long height = images[2] + 2L * w.paddingY() + w.strideY() + w.dilationY();
    long width = images[3] + 2L * w.paddingX() + w.strideX() + w.dilationX();
    return Math.max(height, width) > Integer.MAX_VALUE;
  }
}
