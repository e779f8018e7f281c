package org.isotensor.internal.host;

/** The part of {@link KernelDigests} for convolution. */
final class ConvolutionDigests {
  private ConvolutionDigests() {}

  static void note(KernelDigests d) {}
}
