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
    Shape block = region.shape();
    return backend.eye(block.dim(0), block.dim(1), region.start(0) - region.start(1), dtype);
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
