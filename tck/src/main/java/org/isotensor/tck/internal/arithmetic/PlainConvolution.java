package org.isotensor.tck.internal.arithmetic;

import java.util.Arrays;
import java.util.List;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Convolutions;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The three products of one convolution, as docs/layers/convolution.md defines them. */
final class PlainConvolution {
  private final int[] images;
  private final int[] kernel;
  private final int[] maps;
  private final ConvolutionOptions options;

  /** The pixel that each element of U stands for. The one after the last is the padding. */
  private final Plain pixels;

  /** Takes the shapes of the images and of the kernel. */
  PlainConvolution(int[] images, int[] kernel, ConvolutionOptions options) {
    this.images = images;
    this.kernel = kernel;
    this.maps = Convolutions.mapDims(images, kernel, options);
    this.options = options;
    int[] dims = {images[1], planeOf(kernel), images[0], planeOf(maps)};
    this.pixels = Plain.of(DType.INT32, dims, i -> pixel(Dims.unravel(i, dims)));
  }

  Plain maps(Plain x, Plain weights) {
    return Sums.matmul(inGroups(weights, kernel[0]), unfolded(x))
        .reshape(maps[1], maps[0], planeOf(maps))
        .transpose(1, 0, 2)
        .reshape(maps);
  }

  Plain kernelGradient(Plain x, Plain upstream) {
    return Sums.matmul(byFilter(upstream), unfolded(x).swapped()).reshape(kernel);
  }

  Plain inputGradient(Plain upstream, Plain weights) {
    return folded(Sums.matmul(inGroups(weights, kernel[0]).swapped(), byFilter(upstream)));
  }

  Plain im2col(Plain x) {
    return unfolded(x)
        .reshape(images[1] * planeOf(kernel), maps[0], planeOf(maps))
        .transpose(1, 0, 2);
  }

  Plain col2im(Plain columns) {
    return folded(columns.transpose(1, 0, 2));
  }

  private Plain unfolded(Plain x) {
    Plain u =
        Plain.of(
            x.dtype(), pixels.dims(), i -> pixels.at(i) < x.size() ? x.at((int) pixels.at(i)) : 0);
    return inGroups(u, images[1] * planeOf(kernel));
  }

  /** The rows of one channel have its taps in rising order. */
  private Plain folded(Plain u) {
    int size = Dims.size(images);
    Plain zeros = Plain.of(u.dtype(), Dims.of(size + 1), unused -> 0);
    return Sums.addAt(zeros, pixels, u).slice(0, 0, size).reshape(images);
  }

  private Plain byFilter(Plain upstream) {
    return inGroups(upstream.reshape(maps[0], maps[1], planeOf(maps)).transpose(1, 0, 2), maps[1]);
  }

  /** Returns a matrix for each group, out of one with so many rows. */
  private Plain inGroups(Plain matrix, int rows) {
    return matrix.reshape(options.groups(), rows / options.groups(), matrix.size() / rows);
  }

  /** Takes a channel, a tap, an image and a position. */
  private int pixel(int[] element) {
    int[] tap = Dims.unravel(element[1], kernel);
    int[] index = Dims.unravel(element[3], maps);
    index[0] = element[2];
    index[1] = element[0];
    for (int axis = 2; axis < images.length; axis++) {
      index[axis] =
          index[axis] * along(options.stride(), axis)
              + tap[axis] * along(options.dilation(), axis)
              - along(options.paddingBefore(), axis);
      if (index[axis] < 0 || index[axis] >= images[axis]) {
        return Dims.size(images);
      }
    }
    return Dims.ravel(index, images);
  }

  private static int along(List<Integer> values, int axis) {
    return values.get(values.size() == 1 ? 0 : axis - 2);
  }

  private static int planeOf(int[] dims) {
    return Dims.size(Arrays.copyOfRange(dims, 2, dims.length));
  }
}
