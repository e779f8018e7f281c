package org.isotensor.internal.generator;

import org.isotensor.DType;

/** The stream has no formulas for narrow dtypes, and must never take one for another dtype. */
final class StreamDTypes {
  private StreamDTypes() {}

  /** Tells float32 from float64. */
  static boolean isSingle(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> true;
      case FLOAT64 -> false;
      default -> throw undefined(dtype);
    };
  }

  static IllegalStateException undefined(DType dtype) {
    return new IllegalStateException("this stream is not defined in " + dtype);
  }
}
