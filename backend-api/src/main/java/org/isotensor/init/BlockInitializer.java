package org.isotensor.init;

import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/** An initializer that makes any block directly, the whole being one of them. */
interface BlockInitializer extends Initializer {
  /** Makes a block from arguments that are already checked. */
  Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region);

  @Override
  default Tensor create(Backend backend, Shape shape, DType dtype, Seed seed) {
    return create(
        backend,
        shape,
        dtype,
        seed,
        Region.all(Objects.requireNonNull(shape, () -> this + ": shape is null")));
  }

  @Override
  default Tensor create(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    Arguments.check(this, backend, shape, dtype, seed, region);
    check(shape, dtype);
    return block(backend, shape, dtype, seed, region);
  }
}
