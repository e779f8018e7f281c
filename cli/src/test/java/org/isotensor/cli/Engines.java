package org.isotensor.cli;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.provider.Arguments;

/** The built-in engines as test arguments, and tensors to move between them. */
final class Engines {
  static final String EACH = "org.isotensor.cli.Engines#each";
  static final String PAIRS = "org.isotensor.cli.Engines#pairs";

  private Engines() {}

  static List<String> each() {
    return List.of("java", "nd4j", "tensorflow", "djl");
  }

  static Stream<Arguments> pairs() {
    return each().stream().flatMap(from -> each().stream().map(to -> Arguments.of(from, to)));
  }

  /** Returns tensors of every dtype, with the values and shapes that are easiest to lose. */
  static List<Tensor> samples(Backend k) {
    return List.of(
        k.tensor(
            new float[] {-0f, Float.MIN_VALUE, Float.NaN, Float.NEGATIVE_INFINITY}, Shape.of(4)),
        k.tensor(new double[] {0.1, Double.MIN_VALUE, -0.0, 4, 5, 6}, Shape.of(2, 3)).transpose(),
        k.tensor(new int[] {Integer.MIN_VALUE, (1 << 24) + 1}, Shape.of(2, 1)),
        k.constant((1L << 53) + 1, Shape.of(), DType.INT64),
        k.tensor(new boolean[] {true, false, true}, Shape.of(1, 3)),
        k.constant(1, Shape.of(0, 3)),
        k.randomNormal(Shape.of(301, 499), 0, 1, Seed.of(1)));
  }
}
