package org.isotensor.tck.internal;

import java.util.Iterator;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;
import org.isotensor.Scope;
import org.isotensor.Shape;

/**
 * Tries a property on cases that jqwik generates from a fixed seed, and shrinks one that fails. It
 * uses jqwik as a library, so that a property is a check like any other and needs no test engine.
 */
public final class Property {
  private static final long SEED = 20260101;
  private static final int TRIES = 60;
  private static final int MAX_SHRINKS = 200;

  private Property() {}

  /** Returns shapes of every rank up to a limit, with axes from 1 to 7 and up to 2,000 elements. */
  public static Arbitrary<Shape> shapes(int maxRank) {
    return Arbitraries.integers()
        .between(0, maxRank)
        .withDistribution(RandomDistribution.uniform())
        .flatMap(Property::shapesOfRank);
  }

  /** Requires {@code property} of every case, each in a scope of its own. */
  public static synchronized <T> void forAll(
      Context c, String operation, Supplier<Arbitrary<T>> cases, BiConsumer<Expect, T> property) {
    Function<T, Optional<Violation>> attempt =
        value -> {
          try (Scope unused = c.backend().scope()) {
            property.accept(c.expect(operation).with("case " + value).seed(SEED), value);
            return Optional.empty();
          } catch (Violation violation) {
            return Optional.of(violation);
          }
        };
    JqwikSession.start(Long.toString(SEED));
    try {
      RandomGenerator<T> generator = cases.get().generator(TRIES);
      Random random = new Random(SEED);
      for (int i = 0; i < TRIES; i++) {
        Shrinkable<T> sample = generator.next(random);
        Optional<Violation> failure = attempt.apply(sample.value());
        if (failure.isPresent()) {
          throw shrink(sample, failure.get(), attempt);
        }
      }
    } finally {
      JqwikSession.finish();
    }
  }

  private static <T> Violation shrink(
      Shrinkable<T> failing, Violation failure, Function<T, Optional<Violation>> attempt) {
    Violation simplest = failure;
    Iterator<Shrinkable<T>> candidates = failing.shrink().iterator();
    for (int i = 0; i < MAX_SHRINKS && candidates.hasNext(); i++) {
      Shrinkable<T> candidate = candidates.next();
      Optional<Violation> simpler = attempt.apply(candidate.value());
      if (simpler.isPresent()) {
        simplest = simpler.get();
        candidates = candidate.shrink().iterator();
      }
    }
    return simplest;
  }

  private static Arbitrary<Shape> shapesOfRank(int rank) {
    return Arbitraries.longs()
        .between(1, rank <= 4 ? 7 : 3)
        .array(long[].class)
        .ofSize(rank)
        .map(Shape::of)
        .filter(shape -> shape.size() <= 2000);
  }
}
