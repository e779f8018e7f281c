package org.isotensor.init;

import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/** One value everywhere; a {@code Long} stays one, so that it never passes through a float. */
record Constant(Number value) implements BlockInitializer {
  @Override
  public Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    return value instanceof Long whole
        ? backend.constant(whole.longValue(), region.shape(), dtype)
        : backend.constant(value.doubleValue(), region.shape(), dtype);
  }

  @Override
  public String toString() {
    return "constant " + value;
  }
}
