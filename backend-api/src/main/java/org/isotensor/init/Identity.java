package org.isotensor.init;

import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/** The identity matrix. */
enum Identity implements BlockInitializer {
  INSTANCE;

  @Override
  public Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    long rowEnd = region.start(0) + region.shape().dim(0);
    long columnEnd = region.start(1) + region.shape().dim(1);
    long first = Math.max(region.start(0), region.start(1));
    long end = Math.min(rowEnd, columnEnd);
    if (first >= end) {
      return backend.constant(0, region.shape(), dtype);
    }
    try (Tensor ones = backend.constant(1, Shape.of(end - first), dtype);
        Tensor square = ones.diag()) {
      return square.pad(
          new long[] {first - region.start(0), first - region.start(1)},
          new long[] {rowEnd - end, columnEnd - end});
    }
  }

  @Override
  public void check(Shape shape, DType dtype) {
    Arguments.require(
        shape.rank() == 2 && shape.dim(0) == shape.dim(1), this, "shape", shape, "a square matrix");
  }

  @Override
  public String toString() {
    return "identity";
  }
}
