package org.isotensor.internal.host;

import org.isotensor.ConvolutionOptions;

/** The part of {@link KernelDigests} for convolution. */
final class ConvolutionDigests {
  private static final ConvolutionOptions PADDED = ConvolutionOptions.defaults().withPadding(1);

  private ConvolutionDigests() {}

  /** The sizes give several chains, and images that only some widths of a block cut. */
  static void note(KernelDigests kernels) {
    kernels.noteWithGradients(
        "conv2d of large planes",
        t -> t.get(0).conv2d(t.get(1), PADDED),
        kernels.spread(2, 3, 23, 19),
        kernels.spread(7, 3, 3, 3));
    kernels.noteWithGradients(
        "conv2d of small planes",
        t -> t.get(0).conv2d(t.get(1), PADDED.withStride(2)),
        kernels.spread(5, 31, 4, 4),
        kernels.spread(35, 31, 3, 3));
    kernels.noteWithGradients(
        "depthwise conv2d",
        t -> t.get(0).conv2d(t.get(1), PADDED.withGroups(17)),
        kernels.spread(2, 17, 13, 14),
        kernels.spread(17, 1, 3, 3));
  }
}
