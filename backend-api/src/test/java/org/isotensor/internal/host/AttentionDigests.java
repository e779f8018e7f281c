package org.isotensor.internal.host;

/** The part of {@link KernelDigests} for attention and rotary positions. */
final class AttentionDigests {
  private AttentionDigests() {}

  static void note(KernelDigests d) {}
}
