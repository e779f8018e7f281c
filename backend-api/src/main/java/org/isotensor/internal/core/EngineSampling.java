package org.isotensor.internal.core;

import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.EngineSampler;

/** Scales an engine's standard uniform and normal values, and holds them to the spec's bounds. */
record EngineSampling(Core core, EngineSampler<Object> sampler, Shape shape, Supplier<Seed> seed) {
  private static final String OP = "random";

  static boolean covers(Distribution distribution) {
    return distribution instanceof Distribution.Uniform
        || distribution instanceof Distribution.Normal
        || distribution instanceof Distribution.Bernoulli;
  }

  CoreTensor sample(Distribution distribution, DType dtype) {
    return core.compose(
        () -> {
          if (distribution instanceof Distribution.Uniform uniform) {
            return uniform(uniform.min(), uniform.max(), dtype);
          }
          if (distribution instanceof Distribution.Normal normal) {
            CoreTensor standard =
                core.create(
                    OP, dtype, shape, shape, () -> sampler.normal(dtype, shape, seed.get()));
            return standard.mul(normal.stddev()).add(normal.mean());
          }
          DType widest =
              core.capabilities.dtypes().contains(DType.FLOAT64) ? DType.FLOAT64 : DType.FLOAT32;
          return uniform(0, 1, widest).lt(((Distribution.Bernoulli) distribution).p()).cast(dtype);
        });
  }

  private CoreTensor uniform(double min, double max, DType dtype) {
    boolean single = dtype == DType.FLOAT32;
    double low = single ? (float) min : min;
    double high = single ? (float) max : max;
    double highest = Math.max(low, single ? Math.nextDown((float) high) : Math.nextDown(high));
    CoreTensor standard =
        core.create(OP, dtype, shape, shape, () -> sampler.uniform(dtype, shape, seed.get()));
    // Every engine can round up to the upper bound, which is excluded.
    return standard.mul(high - low).add(low).minimum(highest);
  }
}
