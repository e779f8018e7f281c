package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/**
 * Convolution in any number of dimensions. It lists each triple of a pixel, a weight and an element
 * of the maps that meet, and sums the products of two of them into the third.
 */
public final class Convolutions {
  private static final int PADDING = -1;

  /** Takes flat indices, of which the pixel's may be the padding. */
  @FunctionalInterface
  private interface Meeting {
    void accept(int pixel, int weight, int element);
  }

  private final int[] images;
  private final int[] kernel;
  private final int[] maps;
  private final ConvolutionOptions options;

  private Convolutions(int[] images, int[] kernel, ConvolutionOptions options) {
    this.images = images;
    this.kernel = kernel;
    this.maps = mapDims(images, kernel, options);
    this.options = options;
  }

  /** Returns the shape of a convolution's result. */
  public static int[] mapDims(int[] images, int[] kernel, ConvolutionOptions options) {
    int[] dims = Dims.with(images, 1, kernel[0]);
    for (int axis = 2; axis < dims.length; axis++) {
      dims[axis] = 0;
      while (pixel(options, axis, dims[axis], kernel[axis] - 1)
          < images[axis] + at(options.paddingAfter(), axis)) {
        dims[axis]++;
      }
    }
    return dims;
  }

  public static Expected convolve(
      Dense x, Dense w, @Nullable Dense bias, ConvolutionOptions options) {
    Convolutions all = new Convolutions(x.dims(), w.dims(), options);
    Total[] sums = totals(all.maps, bias);
    all.forEach((i, k, o) -> sums[o].addProduct(i == PADDING ? 0 : x.real(i), w.real(k)));
    return expected(x.dtype(), all.maps, sums, w.dim(1) * plane(w.dims()) + (bias == null ? 0 : 1));
  }

  public static Expected transpose(
      Dense y, Dense w, @Nullable Dense bias, ConvolutionOptions options) {
    int[] dims = Dims.with(y.dims(), 1, w.dim(1) * options.groups());
    for (int axis = 2; axis < dims.length; axis++) {
      long end = pixel(options, axis, y.dim(axis) - 1, w.dim(axis) - 1) + 1;
      dims[axis] =
          (int) (end - at(options.paddingAfter(), axis) + at(options.outputPadding(), axis));
    }
    return spread(y, w, bias, dims, options);
  }

  /** Returns the gradient for images of this shape, given that of the maps. */
  public static Expected inputGradient(Dense y, Dense w, int[] dims, ConvolutionOptions options) {
    return spread(y, w, null, dims, options);
  }

  /** Returns the gradient for a kernel of this shape, given that of the maps. */
  public static Expected kernelGradient(Dense x, Dense y, int[] dims, ConvolutionOptions options) {
    Total[] sums = totals(dims, null);
    new Convolutions(x.dims(), dims, options)
        .forEach((i, k, o) -> sums[k].addProduct(i == PADDING ? 0 : x.real(i), y.real(o)));
    return expected(x.dtype(), dims, sums, y.dim(0) * plane(y.dims()));
  }

  private static Expected spread(
      Dense y, Dense w, @Nullable Dense bias, int[] dims, ConvolutionOptions options) {
    Total[] sums = totals(dims, bias);
    new Convolutions(dims, w.dims(), options)
        .forEach(
            (i, k, o) -> {
              if (i != PADDING) {
                sums[i].addProduct(y.real(o), w.real(k));
              }
            });
    int terms = w.dim(0) / options.groups() * plane(w.dims());
    return expected(y.dtype(), dims, sums, terms + (bias == null ? 0 : 1));
  }

  private void forEach(Meeting meeting) {
    int taps = plane(kernel);
    int positions = plane(maps);
    int[] sources = new int[taps * positions];
    Arrays.setAll(sources, i -> source(i / positions, i % positions));
    for (int map = 0; map < maps[0] * maps[1]; map++) {
      int filter = map % maps[1];
      int group = filter / (maps[1] / options.groups());
      for (int channel = 0; channel < kernel[1]; channel++) {
        int origin = (map / maps[1] * images[1] + group * kernel[1] + channel) * plane(images);
        for (int tap = 0; tap < taps; tap++) {
          int weight = (filter * kernel[1] + channel) * taps + tap;
          for (int position = 0; position < positions; position++) {
            int source = sources[tap * positions + position];
            meeting.accept(
                source == PADDING ? PADDING : origin + source, weight, map * positions + position);
          }
        }
      }
    }
  }

  /** Returns the pixel, within its plane, that a tap reads at a position. */
  private int source(int tap, int position) {
    int flat = 0;
    for (int axis = images.length - 1, pitch = 1; axis >= 2; axis--) {
      long pixel = pixel(options, axis, position % maps[axis], tap % kernel[axis]);
      if (pixel < 0 || pixel >= images[axis]) {
        return PADDING;
      }
      flat += (int) pixel * pitch;
      pitch *= images[axis];
      position /= maps[axis];
      tap /= kernel[axis];
    }
    return flat;
  }

  private static long pixel(ConvolutionOptions options, int axis, int position, int tap) {
    return position * at(options.stride(), axis)
        + tap * at(options.dilation(), axis)
        - at(options.paddingBefore(), axis);
  }

  private static long at(List<Integer> values, int axis) {
    return values.get(values.size() == 1 ? 0 : axis - 2);
  }

  private static int plane(int[] dims) {
    return Dims.size(Arrays.copyOfRange(dims, 2, dims.length));
  }

  private static Total[] totals(int[] dims, @Nullable Dense bias) {
    Total[] totals = new Total[Dims.size(dims)];
    int plane = plane(dims);
    for (int i = 0; i < totals.length; i++) {
      totals[i] = new Total();
      if (bias != null) {
        totals[i].add(bias.real(i / plane % dims[1]));
      }
    }
    return totals;
  }

  private static Expected expected(DType dtype, int[] dims, Total[] sums, int terms) {
    double tolerance = Rounding.roundings(dtype, terms + 1.0);
    return Expected.within(dtype, dims, i -> sums[i].within(tolerance));
  }
}
