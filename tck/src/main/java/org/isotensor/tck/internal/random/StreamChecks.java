package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.Samples.WIDE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Indices;
import org.isotensor.tck.internal.Property;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.Threads;

/** The shared stream, bit for bit. */
final class StreamChecks {
  static final Seed SEED = Seed.of(-42, 1L << 40);

  private StreamChecks() {}

  /** A generated block of a shape. */
  record Block(Shape whole, Region region) {}

  static List<Check> all() {
    return Stream.of(
            Check.each(
                "3.2", "every distribution has the reference's bits", WIDE, StreamChecks::bits),
            List.of(Check.of("3.2", "the three short forms", StreamChecks::shortForms)),
            List.of(
                Check.of("3.5", "shape and thread count do not matter", StreamChecks::independence),
                Check.of("3.5", "threads draw at once", StreamChecks::concurrency),
                Check.of("3.5", "generated regions", StreamChecks::generatedRegions),
                Check.of(
                    "3.6", "permutations have the reference's order", StreamChecks::permutations)),
            Check.each(
                "3.5", "shards, also of a shape too large to hold", WIDE, StreamChecks::shards),
            Check.each("3.10", "random equals its default", WIDE, StreamChecks::override))
        .flatMap(List::stream)
        .toList();
  }

  static Expect expectDraw(Context c, Distribution distribution, DType dtype, Seed seed) {
    return c.expect("random").with(distribution).with(dtype).seed(seed);
  }

  /** Requires the reference's bits of a whole tensor. */
  static void requireStream(
      Context c, Distribution distribution, DType dtype, Shape shape, Seed seed, Tensor actual) {
    expectDraw(c, distribution, dtype, seed)
        .tensor(Reference.values(distribution, dtype, seed, (int) shape.size()), shape, actual);
  }

  static List<Distribution> distributions(DType dtype) {
    List<Distribution> all =
        new ArrayList<>(
            List.of(
                Distribution.bernoulli(0.9), Distribution.bernoulli(0), Distribution.bernoulli(1)));
    if (dtype.isFloat()) {
      all.addAll(
          List.of(
              Distribution.uniform(0, 1),
              Distribution.uniform(-0.1, 0.7),
              Distribution.uniform(1 << 20, (1 << 20) + 1),
              Distribution.normal(0, 1),
              Distribution.normal(0.1, 0.3),
              Distribution.truncatedNormal(0.1, 0.3),
              Distribution.truncatedNormal(0, 1, -0.5, Double.POSITIVE_INFINITY),
              Distribution.truncatedNormal(-1, 2, 6, 9),
              Distribution.truncatedNormal(0, 1, Double.NEGATIVE_INFINITY, -29)));
    } else if (dtype.isInteger()) {
      all.addAll(
          List.of(
              Distribution.integers(-3, 4),
              Distribution.integers(7, 8),
              Distribution.integers(Integer.MIN_VALUE, 1L << 31)));
    }
    if (dtype == DType.INT64) {
      all.addAll(
          List.of(
              Distribution.integers(1L << 60, (1L << 60) + 1000),
              Distribution.integers(Long.MIN_VALUE, Long.MAX_VALUE)));
    }
    return all;
  }

  private static void bits(Context c, DType dtype) {
    for (Distribution distribution : distributions(dtype)) {
      for (Shape shape : List.of(Shape.of(), Shape.of(3, 5), Shape.of(7, 3, 211))) {
        requireStream(
            c,
            distribution,
            dtype,
            shape,
            SEED,
            c.backend().random(distribution, shape, dtype, SEED));
      }
    }
  }

  private static void shortForms(Context c) {
    Backend k = c.backend();
    Shape shape = Samples.asymmetric(4);
    requireStream(
        c, Distribution.uniform(-1, 3), FLOAT32, shape, SEED, k.randomUniform(shape, -1, 3, SEED));
    requireStream(
        c, Distribution.normal(1, 3), FLOAT32, shape, SEED, k.randomNormal(shape, 1, 3, SEED));
    requireStream(
        c, Distribution.bernoulli(0.9), FLOAT32, shape, SEED, k.randomBernoulli(shape, 0.9, SEED));
  }

  private static void independence(Context c) {
    Distribution normal = Distribution.normal(0, 1);
    Elements stream = Reference.values(normal, FLOAT32, SEED, (int) Samples.LARGE.size());
    for (int threads : new int[] {1, 3}) {
      Backend k = c.open(options -> options.withThreads(threads));
      for (Shape shape : List.of(Shape.of(15), Shape.of(16), Shape.of(4, 2, 2), Samples.LARGE)) {
        expectDraw(c, normal, FLOAT32, SEED)
            .with(threads + " threads")
            .tensor(
                stream.range(0, (int) shape.size()), shape, k.random(normal, shape, FLOAT32, SEED));
      }
    }
  }

  private static void concurrency(Context c) {
    Shape shape = Shape.of(257);
    Threads.run(
        c.expect("random"),
        Threads.COUNT,
        thread -> {
          for (int round = 0; round < 25; round++) {
            Seed seed = Seed.of(thread, round);
            try (Tensor drawn = c.backend().randomNormal(shape, 0, 1, seed)) {
              requireStream(c, Distribution.normal(0, 1), FLOAT32, shape, seed, drawn);
            }
          }
        });
  }

  private static void shards(Context c, DType dtype) {
    Distribution distribution =
        dtype.isFloat()
            ? Distribution.normal(0, 1)
            : dtype.isInteger() ? Distribution.integers(0, 1000) : Distribution.bernoulli(0.5);
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      blocks.add(block(Shape.of(8, 6), 2L * i, 0, 2, 6));
    }
    for (int i = 0; i < 3; i++) {
      blocks.add(block(Shape.of(8, 6), 0, 2L * i, 8, 2));
    }
    blocks.add(block(Shape.of(8, 6), 8, 1, 0, 2));
    blocks.add(block(Shape.of(1L << 20, 1L << 20), (1 << 14) - 1, (1 << 20) - 5, 3, 5));
    blocks.add(block(Shape.of(7, Long.MAX_VALUE / 7), 5, Long.MAX_VALUE / 7 - 9, 2, 9));
    blocks.forEach(block -> requireBlock(c, c.expect("random"), distribution, dtype, block));
  }

  static Block block(Shape whole, long row, long column, long rows, long columns) {
    return new Block(whole, Region.of(new long[] {row, column}, new long[] {rows, columns}));
  }

  private static void generatedRegions(Context c) {
    Property.forAll(
        c,
        "random",
        StreamChecks::blockOf,
        (expect, block) -> requireBlock(c, expect, Distribution.normal(0, 1), FLOAT32, block));
  }

  private static Block blockOf(Shape whole, Random random) {
    int[] dims = whole.toIntArray();
    long[] start = new long[dims.length];
    long[] size = new long[dims.length];
    for (int axis = 0; axis < dims.length; axis++) {
      int first = random.nextInt(dims[axis]);
      start[axis] = first;
      size[axis] = 1L + random.nextInt(dims[axis] - first);
    }
    return new Block(whole, Region.of(start, size));
  }

  static void requireBlock(
      Context c, Expect expect, Distribution distribution, DType dtype, Block block) {
    Region region = block.region();
    LongUnaryOperator stream = Reference.stream(distribution, dtype, SEED);
    Elements expected =
        Elements.ofBits(
            dtype,
            (int) region.shape().size(),
            i -> {
              long[] index = Indices.unravel(i, region.shape());
              Arrays.setAll(index, axis -> index[axis] + region.start(axis));
              return stream.applyAsLong(Indices.ravel(index, block.whole()));
            });
    expect
        .with(distribution)
        .with(dtype)
        .with(region + " of " + block.whole())
        .seed(SEED)
        .tensor(
            expected,
            region.shape(),
            c.backend().random(distribution, block.whole(), dtype, SEED, region));
  }

  private static void permutations(Context c) {
    DType dtype = c.backend().dtypes().contains(DType.INT64) ? DType.INT64 : DType.INT32;
    if (!c.backend().dtypes().contains(dtype)) {
      c.expect("permutation")
          .with("without an integer dtype")
          .refused(IllegalArgumentException.class, () -> c.backend().permutation(3, SEED), "int");
      return;
    }
    for (int n : new int[] {0, 1, 2, 10, 5000, 70_000}) {
      int[] expected = Reference.permutation(n, SEED);
      c.expect("permutation")
          .seed(SEED)
          .tensor(
              Elements.ofBits(dtype, n, i -> expected[i]),
              Shape.of(n),
              c.backend().permutation(n, SEED));
    }
  }

  private static void override(Context c, DType dtype) {
    Backend plain = c.openWithoutOverrides();
    Shape shape = Shape.of(5, 2, 1009);
    for (Distribution distribution : distributions(dtype)) {
      expectDraw(c, distribution, dtype, SEED)
          .with("against the default")
          .tensor(
              Elements.of(plain.random(distribution, shape, dtype, SEED)),
              shape,
              c.backend().random(distribution, shape, dtype, SEED));
    }
  }
}
