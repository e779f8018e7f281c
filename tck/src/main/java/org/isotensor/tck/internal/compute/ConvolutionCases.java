package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.ConvolutionOps.conv;
import static org.isotensor.tck.internal.compute.ConvolutionOps.convTranspose2d;
import static org.isotensor.tck.internal.compute.ConvolutionOps.inputGradient;
import static org.isotensor.tck.internal.compute.ConvolutionOps.kernelGradient;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.isotensor.ConvolutionOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Convolutions;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Section 18: convolution. */
final class ConvolutionCases {
  private static final int VOLUME_RANK = 5;
  private static final ConvolutionOptions PLAIN = ConvolutionOptions.defaults();
  private static final ConvolutionOptions PADDED = PLAIN.withPadding(1);

  /** Every argument differs between the axes, and between the ends. */
  private static final ConvolutionOptions UNEVEN =
      PLAIN.withStride(2, 1).withDilation(1, 2).withPaddingBefore(0, 2).withPaddingAfter(1, 0);

  private static final ConvolutionOptions UNEVEN_VOLUME =
      PLAIN.withStride(1, 2, 1).withDilation(2, 1, 1).withPaddingAfter(1, 0, 1).withGroups(2);

  private ConvolutionCases() {}

  static Stream<Family> families() {
    return Stream.concat(
        Stream.of(
            Family.of("18.1", "convolutions that do not fit", FLOATS, ConvolutionCases::misfits),
            Family.of("18.2", "conv1d, conv2d and conv3d", FLOATS, ConvolutionCases::convolution),
            Family.of("18.3", "convTranspose2d", FLOATS, ConvolutionCases::transposed),
            Family.large(
                "18.3", "input gradients of convolutions", FLOATS, ConvolutionCases::ofImages),
            Family.large(
                "18.4", "kernel gradients of convolutions", FLOATS, ConvolutionCases::ofKernel)),
        ConvolutionSweep.families());
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(Family.large(rule, "convolution with options", dtypes, ConvolutionCases::mix));
  }

  private static void mix(Cases c) {
    c.add(conv(1, PADDED.withStride(2)), c.values(2, 2, 6), c.values(3, 2, 3), c.values(3));
    c.add(conv(2, UNEVEN.withGroups(2)), c.values(2, 4, 4, 3), c.values(6, 2, 2, 2), c.values(6));
    c.add(conv(2, PADDED.withGroups(3)), c.values(2, 3, 3, 4), c.values(3, 1, 3, 3));
    c.add(
        convTranspose2d(UNEVEN.withGroups(2).withOutputPadding(1, 0)),
        c.values(2, 4, 2, 3),
        c.values(4, 3, 3, 2),
        c.values(6));
    if (c.maxRank() >= VOLUME_RANK) {
      c.add(conv(3, UNEVEN_VOLUME), c.values(2, 2, 3, 4, 2), c.values(4, 1, 2, 2, 2));
    }
  }

  private static void misfits(Cases c) {
    Dense images = c.values(1, 4, 3, 4);
    Dense kernel = c.values(4, 4, 2, 2);
    c.refused(conv(1, PLAIN), images, kernel);
    c.refused(conv(3, PLAIN), images, kernel);
    for (ConvolutionOptions options :
        List.of(
            PLAIN.withGroups(2),
            PLAIN.withGroups(3),
            PLAIN.withDilation(3),
            PLAIN.withStride(1, 1, 1),
            PLAIN.withStride(2).withOutputPadding(1),
            PLAIN.withPadding(Integer.MAX_VALUE))) {
      c.refused(conv(2, options), images, kernel);
    }
    c.refused(conv(2, PLAIN.withGroups(2)), images, c.values(3, 2, 2, 2));
    c.refused(conv(2, PLAIN), images, c.values(4, 4, 0, 2));
    c.refused(conv(2, PLAIN), images, c.values(4, 4, 2));
    c.refused(conv(2, PLAIN), images, kernel, c.values(1));
    c.refused(conv(2, PLAIN), images, kernel, c.values(4, 1, 1));
    for (ConvolutionOptions options :
        List.of(
            PLAIN.withGroups(3),
            PLAIN.withPadding(2),
            PLAIN.withStride(2).withOutputPadding(2),
            PLAIN.withStride(Integer.MAX_VALUE))) {
      c.refused(convTranspose2d(options), images, kernel);
    }
    c.refused(convTranspose2d(PLAIN), images, c.values(3, 4, 2, 2));
    c.refused(convTranspose2d(PLAIN), c.values(1, 4, 0, 4), kernel);
    c.refused(convTranspose2d(PLAIN.withGroups(2)), images, kernel, c.values(4));
  }

  private static void convolution(Cases c) {
    Dense row = c.vector(1, 2, 3).reshape(1, 1, 3);
    Dense pair = c.vector(1, 10).reshape(1, 1, 2);
    c.gives(c.vector(10, 21, 32).reshape(1, 1, 3), conv(1, PLAIN.withPaddingBefore(1)), row, pair);
    c.gives(
        c.vector(121, 103).reshape(1, 1, 2),
        conv(1, PLAIN.withPaddingAfter(1).withStride(2)),
        row,
        pair,
        c.vector(100));
    c.gives(
        c.vector(1, 10, 200, 2000).reshape(1, 4, 1, 1),
        conv(2, PLAIN.withGroups(2)),
        c.vector(1, 2).reshape(1, 2, 1, 1),
        c.vector(1, 10, 100, 1000).reshape(4, 1, 1, 1));
    c.gives(
        c.vector(NAN, INF, INF).reshape(1, 1, 3),
        conv(1, PLAIN.withPaddingBefore(1)),
        row,
        pair.with(0, INF));
    c.add(conv(2, UNEVEN.withGroups(3)), c.values(2, 6, 5, 6), c.values(9, 2, 3, 2), c.values(9));
    if (c.maxRank() >= VOLUME_RANK) {
      c.add(conv(3, UNEVEN_VOLUME), c.values(2, 4, 4, 5, 3), c.values(6, 2, 2, 3, 2), c.values(6));
    }
    c.add(conv(1, PADDED), c.values(0, 2, 4), c.values(3, 2, 2), c.values(3));
    c.add(conv(1, PADDED), c.values(2, 0, 4), c.values(3, 0, 2), c.values(3));
    c.add(conv(1, PADDED), c.values(2, 2, 0), c.values(3, 2, 2), c.values(3));
    c.add(conv(1, PADDED), c.values(2, 2, 4), c.values(0, 2, 2), c.values(0));
  }

  private static void transposed(Cases c) {
    Dense row = c.vector(1, 2).reshape(1, 1, 1, 2);
    Dense taps = c.vector(1, 10, 100).reshape(1, 1, 1, 3);
    ConvolutionOptions doubling = PLAIN.withStride(1, 2);
    c.gives(
        c.vector(1, 10, 102, 20, 200).reshape(1, 1, 1, 5), convTranspose2d(doubling), row, taps);
    c.gives(
        c.vector(15, 107, 25, 205).reshape(1, 1, 1, 4),
        convTranspose2d(doubling.withPadding(0, 1).withOutputPadding(0, 1)),
        row,
        taps,
        c.vector(5));
    c.gives(
        c.vector(INF, 10, INF, 20, 200, 0).reshape(1, 1, 1, 6),
        convTranspose2d(doubling.withOutputPadding(0, 1)),
        row,
        taps.with(0, INF));
    c.add(
        convTranspose2d(UNEVEN.withGroups(2).withOutputPadding(1, 0)),
        c.values(2, 4, 3, 5),
        c.values(4, 3, 3, 2),
        c.values(6));
    c.add(convTranspose2d(PLAIN.withStride(2)), c.values(3, 8, 4, 4), c.values(8, 4, 2, 2));
    c.add(convTranspose2d(PLAIN), c.values(0, 2, 3, 3), c.values(2, 3, 2, 2), c.values(3));
    c.add(convTranspose2d(PLAIN), c.values(2, 0, 3, 3), c.values(0, 3, 2, 2), c.values(3));
  }

  private static void ofImages(Cases c) {
    c.gives(
        c.vector(1, 10, 2, 20, 0).reshape(1, 1, 5),
        inputGradient(1, PLAIN.withStride(2)),
        c.values(1, 1, 5),
        c.vector(1, 10).reshape(1, 1, 2),
        c.vector(1, 2).reshape(1, 1, 2));
    gradients(c, ConvolutionOps::inputGradient);
  }

  private static void ofKernel(Cases c) {
    c.gives(
        c.vector(3010, 4321).reshape(1, 1, 2),
        kernelGradient(1, PLAIN.withPaddingBefore(1)),
        c.vector(1, 2, 3, 4).reshape(2, 1, 2),
        c.values(1, 1, 2),
        c.vector(1, 10, 100, 1000).reshape(2, 1, 2));
    gradients(c, ConvolutionOps::kernelGradient);
  }

  /**
   * The layers of well-known networks, for which libraries have kernels of their own, and edges.
   */
  private static void gradients(Cases c, BiFunction<Integer, ConvolutionOptions, Op> gradient) {
    int huge = Integer.MAX_VALUE;
    Gradient of =
        (options, images, kernel) ->
            c.add(
                gradient.apply(images.length - 2, options),
                c.values(images),
                c.values(kernel),
                c.values(Convolutions.mapDims(images, kernel, options)));
    of.add(PLAIN.withStride(2).withPadding(3), Dims.of(2, 3, 32, 32), Dims.of(16, 3, 7, 7));
    of.add(PADDED, Dims.of(16, 16, 2, 2), Dims.of(80, 16, 3, 3));
    of.add(PADDED.withStride(2), Dims.of(3, 16, 8, 8), Dims.of(32, 16, 3, 3));
    of.add(PADDED.withStride(2).withGroups(24), Dims.of(3, 24, 16, 16), Dims.of(24, 1, 3, 3));
    of.add(PLAIN, Dims.of(16, 24, 4, 4), Dims.of(40, 24, 1, 1));
    of.add(PLAIN, Dims.of(3, 5, 8, 9), Dims.of(7, 5, 1, 1));
    of.add(PLAIN.withStride(2), Dims.of(16, 16, 4, 4), Dims.of(32, 16, 1, 1));
    of.add(PLAIN.withPaddingBefore(299), Dims.of(2, 2, 400), Dims.of(2, 2, 300));
    of.add(PADDED.withStride(huge), Dims.of(2, 2, 5, 6), Dims.of(3, 2, 2, 2));
    of.add(PLAIN.withDilation(huge).withPaddingAfter(huge), Dims.of(2, 2, 5), Dims.of(3, 2, 2));
    of.add(PADDED, Dims.of(0, 2, 4), Dims.of(3, 2, 2));
    of.add(PADDED, Dims.of(2, 2, 0), Dims.of(3, 2, 2));
    of.add(PADDED, Dims.of(2, 2, 4), Dims.of(0, 2, 2));
  }

  @FunctionalInterface
  private interface Gradient {
    void add(ConvolutionOptions options, int[] images, int[] kernel);
  }
}
