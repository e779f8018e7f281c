package org.isotensor.internal.host;

/** The part of {@link KernelDigests} for the normalizations and the losses. */
final class NormalizationDigests {
  private NormalizationDigests() {}

  static void note(KernelDigests d) {}
}
