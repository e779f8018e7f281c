package org.isotensor.internal.ops;

import java.nio.Buffer;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.generator.Generator;
import org.isotensor.internal.generator.Support;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.sampling.Narrowing;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Tabulation;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.EngineSampler;
import org.jspecify.annotations.Nullable;

/**
 * Random tensors, from the shared stream or, on request, from the engine's own generator. The seed
 * is asked for only once the result's bytes are booked, so that a refusal uses up no draw. An empty
 * result still counts as a draw, so that later draws do not depend on its size.
 */
public final class RandomOps {
  private static final String OP = "random";

  private final Core core;
  private final @Nullable EngineSampler<Object> sampler;

  public RandomOps(Core core, @Nullable EngineSampler<Object> sampler) {
    this.core = core;
    this.sampler = sampler;
  }

  public Tensor random(
      Distribution distribution, Shape whole, DType dtype, Supplier<Seed> seed, Region region) {
    Checks.notNull(OP, "distribution", distribution);
    if (distribution instanceof Distribution.Parametric parametric) {
      // Engines know only the other kinds, and may switch over them without a default.
      return new FamilyDraw(core, parametric.family(), whole, dtype, region)
          .ofNumbers(parametric.parameters(), seed);
    }
    HostDraw.checkRegion(OP, whole, region);
    Shape shape = region.shape();
    core.checkResult(OP, dtype, shape);
    Generator.check(distribution, dtype);
    if (sampler != null && EngineSampling.covers(distribution)) {
      if (!shape.equals(whole)) {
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
    if (ElementType.of(dtype).isNarrow()) {
      return narrowed(distribution, whole, dtype, seed, region);
    }
    try (Reservation room = new Reservation(core, OP, dtype, shape)) {
      Seed drawn = seed.get();
      if (shape.size() > 0) {
        generate(room, distribution, dtype, drawn, whole, region);
      }
      return room.take(shape);
    }
  }

  public Tensor permutation(int n, Supplier<Seed> seed) {
    String op = "permutation";
    Checks.atLeast(op, "n", n, 0);
    DType dtype = HostDraw.indexDType(core);
    try (Reservation room = new Reservation(core, op, dtype, Shape.of(n))) {
      Seed drawn = seed.get();
      if (n > 0) {
        int[] order = core.allocating(op, () -> Generator.permutation(n, drawn, core.workers));
        Tabulation.writeLongs(core, room.allocate(), dtype, n, i -> order[(int) i]);
      }
      return room.take(Shape.of(n));
    }
  }

  public Tensor shuffle(Tensor tensor, int axis, Supplier<Seed> seed) {
    String op = "shuffle";
    Value x = core.own(op, "x", tensor);
    Shape shape = x.shape();
    int along = Checks.axis(op, shape, axis);
    if (shape.dim(along) == shape.size() && !core.recorders.areListening()) {
      return shuffleElements(op, x, seed);
    }
    Views.settle(x, op);
    Seed drawn;
    try (Reservation unused = new Reservation(core, op, x.dtype(), shape)) {
      drawn = seed.get();
    }
    if (shape.size() == 0) {
      return x.view(op, shape);
    }
    int[] order =
        core.allocating(
            op, () -> Generator.permutation((int) shape.dim(along), drawn, core.workers));
    Shape lanes = Shapes.around(shape, along);
    return Launch.like(x, op, shape, lanes)
        .run(x, lanes, (kernels, in) -> kernels.gather(in, order, lanes))
        .copiedFrom(x, new Entries.Listed(lanes, order));
  }

  /** Swapping the elements themselves spares a second pass of cache misses. */
  private Tensor shuffleElements(String op, Value x, Supplier<Seed> seed) {
    try (Pins pins = new Pins(core, op)) {
      Elements in = HostDraw.elements(pins, x);
      return HostDraw.of(
              core, op, x.dtype(), x.shape(), seed, (drawn, out) -> shuffle(in, drawn, out))
          .values();
    }
  }

  private void shuffle(Elements in, Seed seed, Elements out) {
    Object own = out.array();
    Object entries = own == null ? PrimitiveArrays.allocate(in.dtype(), in.size()) : own;
    in.read(0, entries, 0, in.size());
    Generator.shuffle(entries, in.size(), seed, core.workers);
    if (own == null) {
      out.write(0, entries, 0, in.size());
    }
  }

  /** The engine is not asked, since its answer would be a wide copy of the whole. */
  private Tensor narrowed(
      Distribution distribution, Shape whole, DType dtype, Supplier<Seed> seed, Region region) {
    BiConsumer<Seed, Elements> writer =
        (drawn, out) -> {
          Narrowing wide = new Narrowing(out, Support.of(distribution, dtype));
          Generator.fill(distribution, wide.dtype(), drawn, whole, region, core.workers, wide);
        };
    return HostDraw.of(core, OP, dtype, region.shape(), seed, writer).values();
  }

  private void generate(
      Reservation room,
      Distribution distribution,
      DType dtype,
      Seed seed,
      Shape whole,
      Region region) {
    Object own =
        region.shape().equals(whole)
            ? core.<@Nullable Object>allocating(
                OP, () -> core.engine.random(distribution, dtype, whole, seed))
            : null;
    if (own != null) {
      room.hold(own);
      return;
    }
    Object handle = room.allocate();
    Generator.fill(distribution, dtype, seed, whole, region, core.workers, sinkOf(handle));
  }

  private Generator.Sink sinkOf(Object handle) {
    return new Generator.Sink() {
      @Override
      public void write(long offset, Buffer tile) {
        core.engine.write(handle, offset, tile);
      }

      @Override
      public @Nullable Object array() {
        return core.engine.heapArray(handle);
      }
    };
  }
}
