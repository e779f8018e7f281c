package org.isotensor.init;

import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/** Values from one distribution, whatever the shape. */
record Sampled(Distribution distribution) implements BlockInitializer {
  Sampled {
    Objects.requireNonNull(distribution, "initializer: distribution is null");
  }

  @Override
  public Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    return backend.random(distribution, shape, dtype, seed, region);
  }

  @Override
  public void check(Shape shape, DType dtype) {
    if (distribution instanceof Distribution.Integers) {
      Arguments.require(dtype.isInteger(), this, "dtype", dtype, "an integer dtype");
    } else if (distribution instanceof Distribution.Parametric parametric
        && parametric.family().gives(DType.INT64)) {
      Arguments.require(
          parametric.family().gives(dtype), this, "dtype", dtype, "a float or integer dtype");
    } else if (!(distribution instanceof Distribution.Bernoulli)) {
      Arguments.requireFloats(this, dtype);
    }
  }

  @Override
  public String toString() {
    return distribution.toString();
  }
}
