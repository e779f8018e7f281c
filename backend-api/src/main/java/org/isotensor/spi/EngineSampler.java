package org.isotensor.spi;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Seed;

/**
 * An engine's own generator, behind {@link org.isotensor.Sampler#ENGINE}. It supplies the two
 * standard distributions in a float dtype; Isotensor scales them, enforces bounds and derives
 * Bernoulli values. Equal arguments must give equal values, also when other threads are drawing,
 * and every bit of the seed must count, 0 being an ordinary seed.
 *
 * @param <H> the engine's type of handle
 */
public interface EngineSampler<H> {
  /** Returns values uniform between 0 and 1. */
  H uniform(DType dtype, Shape shape, Seed seed);

  /** Returns normal values with mean 0 and standard deviation 1. */
  H normal(DType dtype, Shape shape, Seed seed);
}
