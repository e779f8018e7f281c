package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import java.util.Objects;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.EngineSampler;
import org.nd4j.nativeblas.OpaqueDataBuffer;
import org.nd4j.nativeblas.OpaqueRandomGenerator;

/** ND4J's own generator. Each draw has a state of its own, so threads share nothing. */
final class Nd4jSampler implements EngineSampler<View> {
  private static final int UNIFORM = 0;
  private static final int GAUSSIAN = 6;

  private final Nd4jEngine engine;

  Nd4jSampler(Nd4jEngine engine) {
    this.engine = engine;
  }

  @Override
  public View uniform(DType dtype, Shape shape, Seed seed) {
    return draw(UNIFORM, dtype, shape, seed);
  }

  @Override
  public View normal(DType dtype, Shape shape, Seed seed) {
    return draw(GAUSSIAN, dtype, shape, seed);
  }

  private View draw(int distribution, DType dtype, Shape shape, Seed seed) {
    return Objects.requireNonNull(
        engine.run(shape, c -> draw(c, distribution, dtype, shape, seed)));
  }

  private static View draw(Call c, int distribution, DType dtype, Shape shape, Seed seed) {
    try (Arguments a = Arguments.open()) {
      View z = c.allocate(dtype, shape.toLongArray());
      // 0 and 1: the bounds, or the mean and the deviation.
      View parameters = c.repeat(c.scalar(dtype, 0), 2);
      Transform.ASSIGN.run(c.scalar(dtype, 1), parameters.part(1));
      Pointer extras = Native.pointer(parameters.address());
      OpaqueDataBuffer data = a.data(z);
      LongPointer layout = a.shape(z.flat());
      // ND4J reads only the low 32 bits of each state, and takes a state of 0 from the clock.
      Seed hashed = seed.fold("nd4j");
      OpaqueRandomGenerator state =
          OPS.createRandomGenerator(
              hashed.first() | Long.MIN_VALUE, hashed.second() | Long.MIN_VALUE);
      try {
        if (distribution == UNIFORM) {
          OPS.execRandom(null, UNIFORM, state, data, layout, null, extras);
        } else {
          OPS.execRandom3(
              null, GAUSSIAN, state, data, layout, null, data, layout, null, data, layout, null,
              extras);
        }
      } finally {
        OPS.deleteRandomGenerator(state);
      }
      return z;
    }
  }
}
