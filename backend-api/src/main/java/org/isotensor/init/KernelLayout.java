package org.isotensor.init;

/** Which axes of a kernel count its inputs and its outputs; the others are the receptive field. */
public enum KernelLayout {
  /** {@code [..., in, out]}, as in TensorFlow and Keras. The default. */
  IN_OUT,
  /** {@code [out, in, ...]}, as in PyTorch and {@link org.isotensor.Tensor#conv2d}. */
  OUT_IN
}
