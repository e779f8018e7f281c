package org.isotensor.internal.autodiff;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.shape.ElementType;

/**
 * A value that a tape follows.
 *
 * @param index its number among the tape's nodes
 * @param firstEdge the number of edges that the tape had before it, none of which can produce it
 */
record Node(int index, int firstEdge, DType dtype, Shape shape) {
  /** The gradient of a 16-bit float is summed and passed on in float32. */
  DType gradientDType() {
    return dtype.isFloat() ? ElementType.of(dtype).computedIn() : dtype;
  }
}
