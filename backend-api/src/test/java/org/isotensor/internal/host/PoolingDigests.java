package org.isotensor.internal.host;

/** The part of {@link KernelDigests} for pooling and resizing. */
final class PoolingDigests {
  private PoolingDigests() {}

  static void note(KernelDigests d) {}
}
