package com.example;

import java.util.EnumSet;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.init.Initializers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/** Tries each way to bring the provider a dtype that was added after it was written. */
public final class LaterDTypes {
  private static final Shape SHAPE = Shape.of(2, 2);
  private static final Seed SEED = Seed.of(1);

  private LaterDTypes() {}

  public static void main(String[] args) {
    try (Backend k = Backends.open("bits");
        Backend java = Backends.open("java")) {
      Print.line("dtypes", k.dtypes());
      for (DType dtype : EnumSet.complementOf(EnumSet.range(DType.FLOAT32, DType.BOOL))) {
        attempt(dtype + " constant", () -> k.constant(1, SHAPE, dtype));
        attempt(dtype + " empty", () -> k.constant(1, Shape.of(0), dtype));
        attempt(dtype + " range", () -> k.range(0, 4, 1, dtype));
        attempt(dtype + " random", () -> k.random(Distribution.bernoulli(0.5), SHAPE, dtype, SEED));
        attempt(dtype + " identity", () -> Initializers.identity().create(k, SHAPE, dtype, SEED));
        attempt(dtype + " tensorFrom", () -> k.tensorFrom(SHAPE, dtype, sink -> {}));
        attempt(dtype + " cast", () -> k.constant(1, SHAPE).cast(dtype));
        attempt(dtype + " copyTo", () -> java.constant(1, SHAPE, dtype).copyTo(k));
      }
      Print.line("afterwards", k.constant(1, SHAPE).sum());
    }
  }

  private static void attempt(String label, Supplier<Tensor> call) {
    try {
      Print.line(label, "made " + call.get().dtype());
    } catch (IllegalArgumentException e) {
      Print.line(label, "refused: " + e.getMessage());
    }
  }
}
