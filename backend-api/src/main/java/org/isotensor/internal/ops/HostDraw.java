package org.isotensor.internal.ops;

import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;
import org.isotensor.spi.Operand;

/** A random tensor that the host wrote, and the seed that it came from. */
record HostDraw(Value values, Seed seed) {
  /** Asks for the seed once the bytes are booked, and calls the writer unless there are none. */
  static HostDraw of(
      Core core,
      String op,
      DType dtype,
      Shape shape,
      Supplier<Seed> seed,
      BiConsumer<Seed, Elements> writer) {
    try (Reservation room = new Reservation(core, op, dtype, shape)) {
      Seed drawn = seed.get();
      if (shape.size() > 0) {
        Elements out = core.host.elements(new Operand<>(room.allocate(), dtype, shape));
        core.allocating(
            op,
            () -> {
              writer.accept(drawn, out);
              return out;
            });
      }
      return new HostDraw(room.take(shape), drawn);
    }
  }

  static void checkRegion(String op, Shape whole, Region region) {
    if (!Checks.notNull(op, "region", region).isWithin(Checks.notNull(op, "shape", whole))) {
      throw Checks.invalid(op, "region", region, "a block of the shape " + whole);
    }
  }

  static DType indexDType(Core core) {
    return core.holds(DType.INT64) ? DType.INT64 : DType.INT32;
  }

  /** Returns the elements of a tensor, which may be empty, for as long as it is pinned. */
  static Elements elements(Pins pins, Value x) {
    return x.shape().size() == 0
        ? Elements.of(x.dtype(), PrimitiveArrays.allocate(x.dtype(), 0))
        : x.core.host.elements(new Operand<>(pins.handle(x), x.dtype(), x.shape()));
  }
}
