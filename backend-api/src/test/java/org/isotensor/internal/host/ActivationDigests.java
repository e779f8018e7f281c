package org.isotensor.internal.host;

/** The part of {@link KernelDigests} for activations, dropout and fused functions. */
final class ActivationDigests {
  private ActivationDigests() {}

  static void note(KernelDigests d) {}
}
