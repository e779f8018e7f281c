package org.isotensor.internal.ops;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.generator.Rounding;
import org.isotensor.internal.generator.Support;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.sampling.Narrowing;
import org.isotensor.internal.shape.ElementType;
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

  Tensor sample(Distribution distribution, DType dtype) {
    if (ElementType.of(dtype).isNarrow()) {
      return narrowed(distribution, dtype);
    }
    return Composition.of(
        core,
        OP,
        () -> {
          if (distribution instanceof Distribution.Uniform uniform) {
            return uniform(uniform.min(), uniform.max(), dtype);
          }
          if (distribution instanceof Distribution.Normal normal) {
            Tensor standard = draw(dtype, drawn -> sampler.normal(dtype, shape, drawn));
            return standard.mul(normal.stddev()).add(normal.mean());
          }
          DType widest = core.holds(DType.FLOAT64) ? DType.FLOAT64 : DType.FLOAT32;
          return uniform(0, 1, widest).lt(((Distribution.Bernoulli) distribution).p()).cast(dtype);
        });
  }

  /** A sampler makes only whole tensors, so the wide one exists for the length of the call. */
  private Tensor narrowed(Distribution distribution, DType dtype) {
    BiConsumer<Seed, Elements> writer =
        (drawn, out) -> {
          Narrowing target = new Narrowing(out, Support.of(distribution, dtype));
          EngineSampling wide = new EngineSampling(core, sampler, shape, () -> drawn);
          try (Tensor values = wide.sample(distribution, target.dtype());
              Pins pins = new Pins(core, OP)) {
            HostDraw.elements(pins, Value.of(values)).copyTo(core.workers, target);
          }
        };
    return HostDraw.of(core, OP, dtype, shape, seed, writer).values();
  }

  private Tensor uniform(double min, double max, DType dtype) {
    Rounding rounding = new Rounding(dtype);
    double low = rounding.nearest(min);
    double high = rounding.nearest(max);
    double highest = Math.max(low, rounding.below(high));
    Tensor standard = draw(dtype, drawn -> sampler.uniform(dtype, shape, drawn));
    // Every engine can round up to the upper bound, which is excluded.
    return standard.mul(high - low).add(low).minimum(highest);
  }

  private Tensor draw(DType dtype, Function<Seed, Object> standard) {
    try (Reservation room = new Reservation(core, OP, dtype, shape)) {
      Seed drawn = seed.get();
      if (shape.size() > 0) {
        room.hold(core.allocating(OP, () -> standard.apply(drawn)));
      }
      return room.take(shape);
    }
  }
}
