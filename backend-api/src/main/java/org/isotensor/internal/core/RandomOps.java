package org.isotensor.internal.core;

import java.util.Objects;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.generator.Generator;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.EngineSampler;
import org.jspecify.annotations.Nullable;

/** Random tensors, from the shared stream or, on request, from the engine's own generator. */
final class RandomOps {
  private static final String OP = "random";

  private final Core core;
  private final @Nullable EngineSampler<Object> sampler;

  RandomOps(Core core, @Nullable EngineSampler<Object> sampler) {
    this.core = core;
    this.sampler = sampler;
  }

  /** Asks for the seed only once nothing can refuse the call, so that a refusal uses up no draw. */
  CoreTensor random(
      Distribution distribution, Shape whole, DType dtype, Supplier<Seed> seed, Region region) {
    Checks.notNull(OP, "distribution", distribution);
    if (!Checks.notNull(OP, "region", region).isWithin(Checks.notNull(OP, "shape", whole))) {
      throw Checks.invalid(OP, "region", region, "a block of the shape " + whole);
    }
    Shape shape = region.shape();
    core.checkResult(OP, dtype, shape);
    Generator.check(distribution, dtype);
    if (shape.size() == 0) {
      drawForNothing(seed);
    }
    boolean isWhole = shape.equals(whole);
    if (sampler != null && EngineSampling.covers(distribution)) {
      if (!isWhole) {
        throw Checks.invalid(
            OP,
            "region",
            region,
            "the whole of "
                + whole
                + ": an engine's own sampler has no regions, use Sampler.SHARED");
      }
      return new EngineSampling(core, sampler, shape, seed).sample(distribution, dtype);
    }
    return core.create(
        OP,
        dtype,
        shape,
        shape,
        () -> {
          Seed drawn = seed.get();
          Object own = isWhole ? core.engine.random(distribution, dtype, shape, drawn) : null;
          return own != null
              ? own
              : core.filledHandle(
                  OP,
                  dtype,
                  shape,
                  handle ->
                      Generator.fill(
                          distribution,
                          dtype,
                          drawn,
                          whole,
                          region,
                          core.workers,
                          (offset, tile) -> core.engine.write(handle, offset, tile)));
        });
  }

  CoreTensor permutation(int n, Supplier<Seed> seed) {
    String op = "permutation";
    Checks.atLeast(op, "n", n, 0);
    DType dtype = core.capabilities.dtypes().contains(DType.INT64) ? DType.INT64 : DType.INT32;
    core.checkResult(op, dtype, Shape.of(n));
    if (n == 0) {
      drawForNothing(seed);
    }
    return core.fill(
        op,
        dtype,
        Shape.of(n),
        handle -> {
          int[] order = Generator.permutation(n, seed.get());
          Constants.writeLongs(core, handle, dtype, n, i -> order[(int) i]);
        });
  }

  /** An empty result still counts as a draw, so that later draws do not depend on its size. */
  private static void drawForNothing(Supplier<Seed> seed) {
    Objects.requireNonNull(seed.get());
  }
}
