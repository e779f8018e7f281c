package org.isotensor.internal.host.convolution;

/** A way to compute each tensor of a convolution from the other two. All give the same bits. */
public interface Method {
  /** The convolution itself. */
  void writeMaps();

  /** The gradient for the images, if the maps hold theirs. */
  void writeImages();

  /** The gradient for the kernel, if the maps hold theirs. */
  void writeKernel();
}
