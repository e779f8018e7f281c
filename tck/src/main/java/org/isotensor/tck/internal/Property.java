package org.isotensor.tck.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.isotensor.Scope;
import org.isotensor.Shape;

/**
 * Tries a property on cases drawn from a fixed seed. The smallest shapes come first, so a failure
 * shows a simple case. A library for property tests would bring a JUnit Platform of its own into
 * the implementer's build.
 */
public final class Property {
  private static final long SEED = 20260101;
  private static final int SHAPES_PER_RANK = 8;

  private Property() {}

  /** Requires {@code property} of shapes of every rank that the engine holds. */
  public static void forAll(Context c, String operation, BiConsumer<Expect, Shape> property) {
    forAll(c, operation, (shape, random) -> shape, property);
  }

  /** Requires {@code property} of a case drawn for each such shape, in a scope of its own. */
  public static <T> void forAll(
      Context c,
      String operation,
      BiFunction<Shape, Random, T> cases,
      BiConsumer<Expect, T> property) {
    Random random = new Random(SEED);
    for (Shape shape : shapes(c.backend().maxRank(), random)) {
      T drawn = cases.apply(shape, random);
      try (Scope unused = c.backend().scope()) {
        property.accept(c.expect(operation).with("case " + drawn).seed(SEED), drawn);
      }
    }
  }

  /** Draws one of these. */
  public static <T> T oneOf(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Shape> shapes(int maxRank, Random random) {
    return IntStream.range(0, (maxRank + 1) * SHAPES_PER_RANK)
        .mapToObj(i -> shape(i / SHAPES_PER_RANK, random))
        .sorted(Comparator.comparingLong(Shape::size))
        .toList();
  }

  private static Shape shape(int rank, Random random) {
    int longest = rank <= 4 ? 7 : 3;
    return Shape.of(
        IntStream.range(0, rank).mapToLong(axis -> 1 + random.nextInt(longest)).toArray());
  }
}
