package org.isotensor.internal.ops;

import java.nio.Buffer;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.generator.Generator;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Masking;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Route;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.Operand;

/**
 * Multiplies by a random mask, each tile of which is used as it is generated. That is linear, and
 * so its own derivative.
 */
record Dropout(double rate, Seed seed) {
  private static final String OP = "dropout";

  static Dropout of(double rate, Seed seed) {
    if (!(rate >= 0 && rate <= 1)) {
      throw Checks.invalid(OP, "rate", rate, "a probability from 0 to 1");
    }
    return new Dropout(rate, Checks.notNull(OP, "seed", seed));
  }

  Tensor apply(Tensor receiver) {
    Value x = Value.open(OP, receiver, DTypeSet.FLOATS);
    if (rate == 0) {
      return x.view(OP, x.shape());
    }
    return new Launch(x.core, OP, x.dtype(), x.shape(), x.shape(), Route.HOST_ON_VIEWS)
        .run(x, x.shape(), (host, in) -> masked(x.core, in))
        .derive(x, this::apply);
  }

  private Object masked(Core core, Operand<Object> x) {
    Shape shape = x.shape();
    Distribution kept = Distribution.bernoulli(1 - rate);
    Elements in = core.host.elements(x).computed();
    return core.host.create(
        x.dtype(),
        shape,
        out ->
            Generator.fill(
                kept,
                in.dtype(),
                seed,
                shape,
                Region.all(shape),
                core.workers,
                sink(in, out.computed())));
  }

  private Generator.Sink sink(Elements x, Elements out) {
    Masking masking = new Masking(x, rate == 1 ? 0 : 1 / (1 - rate), out);
    return (long offset, Buffer mask) ->
        masking.apply((int) offset, mask.array(), mask.remaining());
  }
}
