package org.isotensor.tck.internal.compute.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.tck.internal.compute.reference.Stencil.Reading;

/** Which pixels pooling and resizing read, as section 19 states it. */
public final class Stencils {
  private Stencils() {}

  public static Stencil pooling(int[] dims, PoolingOptions options) {
    return new Stencil(
        dims,
        IntStream.range(0, dims.length - 2)
            .mapToObj(a -> windows(dims[2 + a], options, a))
            .toList());
  }

  public static Stencil resizing(int[] dims, int height, int width, Interpolation how) {
    return new Stencil(dims, List.of(samples(dims[2], height, how), samples(dims[3], width, how)));
  }

  private static List<Reading> windows(int length, PoolingOptions options, int axis) {
    long size = along(axis, options.size());
    long stride = along(axis, options.stride());
    long paddedEnd = length + along(axis, options.paddingAfter());
    long overhang = options.isCeilMode() ? stride - 1 : 0;
    List<Reading> windows = new ArrayList<>();
    for (long start = -along(axis, options.paddingBefore());
        start < length && start + size <= paddedEnd + overhang;
        start += stride) {
      int[] pixels =
          IntStream.range((int) Math.max(0, start), (int) Math.min(length, start + size)).toArray();
      long withPadding = Math.min(size, paddedEnd - start);
      windows.add(
          Reading.evenly(
              pixels, (double) (options.isPaddingCounted() ? withPadding : pixels.length)));
    }
    return windows;
  }

  private static long along(int axis, List<Integer> values) {
    return values.get(values.size() == 1 ? 0 : axis);
  }

  private static List<Reading> samples(int n, int m, Interpolation how) {
    return IntStream.range(0, m).mapToObj(i -> n == m ? just(i) : sample(i, n, m, how)).toList();
  }

  private static Reading sample(long i, long n, long m, Interpolation how) {
    return switch (how) {
      case NEAREST -> just(Math.min(n - 1, (long) Math.floor((float) i * ((float) n / (float) m))));
      case BILINEAR -> between(Math.max(0, (2 * i + 1) * n - m), 2 * m, n);
      case BILINEAR_ALIGNED_CORNERS -> m == 1 ? between(0, 1, n) : between(i * (n - 1), m - 1, n);
      case AREA -> {
        int[] pixels =
            IntStream.range((int) (i * n / m), (int) -Math.floorDiv(-(i + 1) * n, m)).toArray();
        yield Reading.evenly(pixels, pixels.length);
      }
    };
  }

  private static Reading just(long pixel) {
    return Reading.evenly(Dims.of((int) pixel), 1);
  }

  /** Blends the pixels around a fraction, whose denominator then divides the sum. */
  private static Reading between(long numerator, long denominator, long n) {
    int lower = (int) (numerator / denominator);
    double upperShare = (double) (numerator % denominator);
    return lower >= n - 1
        ? just(n - 1)
        : new Reading(
            Dims.of(lower, lower + 1),
            new double[] {denominator - upperShare, upperShare},
            (double) denominator);
  }
}
