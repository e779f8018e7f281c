package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;

/** Seeds, and the sequence that calls without one draw from. */
final class SeedChecks {
  private static final Distribution UNIT = Distribution.uniform(0, 1);
  private static final Shape SHAPE = Shape.of(16);

  private SeedChecks() {}

  static List<Check> all() {
    return List.of(
        Check.of(
            "3.3",
            "every bit of a seed counts, and 0 is ordinary",
            c -> everyBitCounts(c, c.backend(), UNIT, FLOAT32)),
        Check.of("3.3", "derived seeds are the reference's", SeedChecks::derivation),
        Check.of("3.7", "calls without a seed follow the sequence", SeedChecks::sequence),
        Check.of("3.7", "a run resumes from a root and a position", SeedChecks::resumption));
  }

  static void everyBitCounts(Context c, Backend k, Distribution distribution, DType dtype) {
    List<Seed> seeds = new ArrayList<>(List.of(Seed.of(0), Seed.of(1 + (1L << 40)), Seed.of(1, 1)));
    for (int bit = 0; bit < Long.SIZE; bit++) {
      seeds.addAll(List.of(Seed.of(1L << bit, 0), Seed.of(0, 1L << bit)));
    }
    Map<String, Seed> seen = new HashMap<>();
    for (Seed seed : seeds) {
      Elements values = draw(k, distribution, dtype, seed);
      Seed twin = seen.put(Arrays.toString(values.toDoubles()), seed);
      StreamChecks.expectDraw(c, distribution, dtype, seed)
          .shape(SHAPE)
          .that(twin == null, "the same values as for seed %s", String.valueOf(twin));
    }
    Seed zero = Seed.of(0);
    StreamChecks.expectDraw(c, distribution, dtype, zero)
        .with("drawn again")
        .shape(SHAPE)
        .bits(draw(k, distribution, dtype, zero), draw(k, distribution, dtype, zero));
  }

  private static Elements draw(Backend k, Distribution distribution, DType dtype, Seed seed) {
    try (Tensor drawn = k.random(distribution, SHAPE, dtype, seed)) {
      return Elements.of(drawn);
    }
  }

  private static void derivation(Context c) {
    for (Seed seed : List.of(Seed.of(0), Seed.of(-1, Long.MIN_VALUE))) {
      Expect expect = c.expect("Seed").seed(seed);
      for (long number : new long[] {0, 1, -1, 1L << 40}) {
        expect.equal("fold(" + number + ")", ReferenceSeeds.fold(seed, number), seed.fold(number));
      }
      for (String name : List.of("", "a/w", "é\ud83d\ude00")) {
        expect.equal("fold(\"" + name + "\")", ReferenceSeeds.fold(seed, name), seed.fold(name));
      }
      expect.equal("split(3)", ReferenceSeeds.split(seed, 3), seed.split(3));
      expect.equal("its text, parsed", seed, Seed.parse(seed.toString()));
    }
  }

  private static void sequence(Context c) {
    for (Seed root : List.of(Seed.of(1), Seed.of(2))) {
      Backend k = c.open(options -> options.withSeed(root));
      StreamChecks.requireStream(
          c, UNIT, FLOAT32, SHAPE, draw(root, 0), k.randomUniform(SHAPE, 0, 1));
      // Neither a call with a seed nor a refused one is a draw.
      k.randomUniform(SHAPE, 0, 1, root);
      c.expect("random")
          .refused(
              IllegalArgumentException.class,
              () -> k.random(Distribution.integers(0, 2), SHAPE, FLOAT32));
      StreamChecks.requireStream(
          c, Distribution.normal(0, 1), FLOAT32, SHAPE, draw(root, 1), k.randomNormal(SHAPE, 0, 1));
      StreamChecks.requireStream(
          c,
          Distribution.bernoulli(0.5),
          FLOAT32,
          SHAPE,
          draw(root, 2),
          k.randomBernoulli(SHAPE, 0.5));
      c.expect("seeds").seed(root).equal("root", root, k.seeds().root());
      c.expect("seeds").seed(root).equal("position", 3, k.seeds().position());
    }
  }

  private static void resumption(Context c) {
    Backend k = c.backend();
    Seed root = Seed.of(9, 9);
    k.seeds().reset(root, 1L << 40);
    StreamChecks.requireStream(
        c, UNIT, FLOAT32, SHAPE, draw(root, 1L << 40), k.randomUniform(SHAPE, 0, 1));
    c.expect("seeds").seed(root).equal("next", draw(root, (1L << 40) + 1), k.seeds().next());
    c.expect("reset")
        .refused(IllegalArgumentException.class, () -> k.seeds().reset(root, -1), "position");
  }

  private static Seed draw(Seed root, long position) {
    return ReferenceSeeds.fold(ReferenceSeeds.fold(root, "isotensor.draw"), position);
  }
}
