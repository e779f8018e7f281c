package org.isotensor.backend.nd4j;

import java.util.Arrays;
import java.util.List;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/** Unfolding and pooling of {@code [N, C, H, W]}. */
final class Images {
  private static final double NEARLY_LOWEST = -3.4e38;
  private static final long EXPLICIT_PADDING = 0;

  private Images() {}

  static @Nullable View im2col(Call c, View images, Window w, long[] dims) {
    if (overflows(images.dims, w)) {
      return null;
    }
    View z = c.allocate(images.dtype, dims);
    View patches = z.reshape(patchDims(images.dims, w));
    if (c.records.admit("im2col", images, patches)) {
      NamedOp.run("im2col", List.of(images), patches, arguments(w));
    } else {
      StridedWindows.unfold(c, images, w, patches);
    }
    return z;
  }

  static @Nullable View col2im(Call c, View columns, Window w, long[] dims) {
    if (overflows(dims, w)) {
      return null;
    }
    View z = c.repeat(c.scalar(columns.dtype, 0), dims);
    View patches = columns.reshape(patchDims(dims, w));
    if (!c.records.admit("col2im", patches, z)) {
      StridedWindows.fold(c, patches, w, z);
      return z;
    }
    NamedOp.run(
        "col2im",
        List.of(patches),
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

  // ND4J's max pooling skips NaN, and never answers less than about the lowest finite number.
  static @Nullable View maxPool(Call c, View images, Window w, long[] dims) {
    if (overflows(images.dims, w) || Blas.hasNan(images)) {
      return null;
    }
    View z = c.allocate(images.dtype, dims);
    if (!pool(c, "maxpool2d", images, w, z)) {
      StridedWindows.pool(c, Reduction.MAX, images, w, z);
    }
    return c.any(c.zip(Pairwise.GT, c.scalar(z.dtype, NEARLY_LOWEST), z)) ? null : z;
  }

  static @Nullable View avgPool(Call c, View images, Window w, long[] dims) {
    if (overflows(images.dims, w)) {
      return null;
    }
    View z = c.allocate(images.dtype, dims);
    if (!pool(c, "avgpool2d", images, w, z)) {
      StridedWindows.pool(c, Reduction.SUM, images, w, z);
      Pairwise.DIV.run(z, c.scalar(z.dtype, (long) w.height() * w.width()), z);
    }
    return z;
  }

  /** Runs a named op if these shapes are admitted to it, and tells whether they were. */
  private static boolean pool(Call c, String name, View images, Window w, View z) {
    boolean admitted = c.records.admit(name, images, z);
    if (admitted) {
      NamedOp.run(
          name, List.of(images), z, arguments(w, /* count padding */ 0, /* channels last */ 0));
    }
    return admitted;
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
