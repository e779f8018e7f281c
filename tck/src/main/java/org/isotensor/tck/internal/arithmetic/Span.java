package org.isotensor.tck.internal.arithmetic;

import org.isotensor.Tensor;

/** Consecutive indices of an axis. */
record Span(int start, int count) {
  int end() {
    return start + count;
  }

  Tensor of(Tensor x, int axis) {
    return x.slice(axis, start, end());
  }

  @Override
  public String toString() {
    return start + " to " + (end() - 1);
  }
}
