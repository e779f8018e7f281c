package org.isotensor.init;

import java.util.Arrays;
import java.util.Locale;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/**
 * The classic Xavier initializers, which read the dimensions as they are and know no receptive
 * field.
 */
enum Xavier implements BlockInitializer {
  XAVIER(1),
  XAVIER_IN(1),
  XAVIER_OUT(2);

  private final int leastRank;

  Xavier(int leastRank) {
    this.leastRank = leastRank;
  }

  @Override
  public Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    double squaredLimit =
        switch (this) {
          case XAVIER ->
              6.0 / Math.max(1, Arrays.stream(shape.toLongArray()).asDoubleStream().sum());
          case XAVIER_IN -> 3.0 / (double) Math.max(1, shape.dim(0));
          case XAVIER_OUT -> 3.0 / (double) Math.max(1, shape.dim(1));
        };
    double limit = Math.sqrt(squaredLimit);
    return backend.random(Distribution.uniform(-limit, limit), shape, dtype, seed, region);
  }

  @Override
  public void check(Shape shape, DType dtype) {
    Arguments.requireFloats(this, dtype);
    Arguments.require(
        shape.rank() >= leastRank,
        this,
        "shape",
        shape,
        "rank " + leastRank + " or more, to read its fan");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
