package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Window;

/** The operations that slide a window over images {@code [N, C, H, W]}. */
public final class Images {
  private static final int PADDING = -1;

  private final int[] dims;
  private final Window window;
  private final int area;
  private final int rows;
  private final int columns;

  private Images(int[] dims, Window window) {
    this.dims = dims;
    this.window = window;
    area = window.height() * window.width();
    rows =
        positions(
            dims[2] + 2L * window.paddingY(),
            window.height(),
            window.strideY(),
            window.dilationY());
    columns =
        positions(
            dims[3] + 2L * window.paddingX(), window.width(), window.strideX(), window.dilationX());
  }

  private static int positions(long padded, long size, long stride, long dilation) {
    int count = 0;
    while (count * stride + (size - 1) * dilation < padded) {
      count++;
    }
    return count;
  }

  /** Returns the flat index that a window's tap reads at a position in one channel of one image. */
  private int source(int plane, int tap, int position) {
    int y = position / columns * window.strideY() + tap / window.width() * window.dilationY();
    int x = position % columns * window.strideX() + tap % window.width() * window.dilationX();
    y -= window.paddingY();
    x -= window.paddingX();
    return y < 0 || y >= dims[2] || x < 0 || x >= dims[3]
        ? PADDING
        : (plane * dims[2] + y) * dims[3] + x;
  }

  private int sourceOfUnfolded(int flat) {
    int row = flat / (rows * columns);
    return source(row / area, row % area, flat % (rows * columns));
  }

  /** Returns the elements, without padding, behind one element of a pooled result. */
  private double[] pooled(Dense x, int flat) {
    int plane = flat / (rows * columns);
    int[] ys =
        covered(
            flat / columns % rows, window.strideY(), window.paddingY(), window.height(), dims[2]);
    int[] xs =
        covered(flat % columns, window.strideX(), window.paddingX(), window.width(), dims[3]);
    double[] elements = new double[ys.length * xs.length];
    Arrays.setAll(
        elements, i -> x.real((plane * dims[2] + ys[i / xs.length]) * dims[3] + xs[i % xs.length]));
    return elements;
  }

  private static int[] covered(long position, int stride, int padding, int size, int length) {
    long start = position * stride - padding;
    return IntStream.range((int) Math.max(0, start), (int) Math.min(length, start + size))
        .toArray();
  }

  private int[] resultDims(int channels) {
    return Dims.of(dims[0], channels, rows, columns);
  }

  public static int[] unfoldedDims(int[] imageDims, Window window) {
    Images images = new Images(imageDims, window);
    return Dims.of(imageDims[0], imageDims[1] * images.area, images.rows * images.columns);
  }

  public static Dense im2col(Dense x, Window window) {
    Images images = new Images(x.dims(), window);
    return Dense.ofCells(
        x.dtype(),
        unfoldedDims(x.dims(), window),
        i -> {
          int source = images.sourceOfUnfolded(i);
          return source == PADDING ? 0 : x.cell(source);
        });
  }

  public static Expected col2im(Dense unfolded, int height, int width, Window window) {
    int channels = unfolded.dim(1) / (window.height() * window.width());
    Dense zeros = Dense.filled(unfolded.dtype(), 0, unfolded.dim(0), channels, height, width);
    return Indexing.addAt(zeros, new Images(zeros.dims(), window)::sourceOfUnfolded, unfolded);
  }

  public static Expected conv2d(Dense x, Dense kernel, Window window) {
    Images images = new Images(x.dims(), window);
    Dense filters = kernel.reshape(kernel.dim(0), kernel.dim(1) * images.area);
    return Matmul.of(filters, im2col(x, window))
        .moved(y -> y.reshape(images.resultDims(kernel.dim(0))));
  }

  public static Expected maxPool2d(Dense x, Window window) {
    Images images = new Images(x.dims(), window);
    return Expected.equal(
        Dense.ofReals(
            x.dtype(),
            images.resultDims(x.dim(1)),
            i -> Arrays.stream(images.pooled(x, i)).max().orElseThrow()));
  }

  public static Expected avgPool2d(Dense x, Window window) {
    Images images = new Images(x.dims(), window);
    DType dtype = x.dtype();
    int area = (int) Math.min(Integer.MAX_VALUE, (long) window.height() * window.width());
    double tolerance =
        Math.min(Rounding.roundings(dtype, area + 4.0), Rounding.sumTolerance(dtype, area));
    return Expected.within(
        dtype,
        images.resultDims(x.dim(1)),
        i -> {
          Total total = Total.of(images.pooled(x, i));
          return new Estimate(
              total.value() / total.terms(), tolerance * total.magnitude() / total.terms());
        });
  }
}
