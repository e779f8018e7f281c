package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Resampling.avgPool;
import static org.isotensor.tck.internal.compute.Resampling.maxPool;

import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.PoolingOptions;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Section 19: pooling, and through {@link ResizeCases} resizing. */
final class PoolingCases {
  private static final PoolingOptions PAIRS = PoolingOptions.of(2);
  private static final PoolingOptions OVERLAPPING = PoolingOptions.of(3).withStride(2);

  private static final List<PoolingOptions> WINDOWS =
      List.of(
          OVERLAPPING.withPaddingAfter(2),
          PoolingOptions.of(2, 2).withCeilMode(true),
          PoolingOptions.of(3, 3).withStride(2).withPadding(1),
          PoolingOptions.of(4, 2)
              .withStride(3, 1)
              .withPaddingBefore(1, 0)
              .withPaddingCounted(false),
          PoolingOptions.of(2, 3, 2).withStride(2).withPadding(0, 1, 1).withCeilMode(true));

  private static final List<Function<PoolingOptions, Resampling>> BOTH =
      List.of(Resampling::maxPool, Resampling::avgPool);

  private PoolingCases() {}

  static Stream<Family> families() {
    return Stream.concat(
        Stream.of(
            Family.of("19.1", "the positions of pooling windows", FLOATS, PoolingCases::positions),
            Family.of("19.1", "pooling windows that do not fit", FLOATS, PoolingCases::misfits),
            Family.of("19.2", "maxPool", FLOATS, PoolingCases::maxima),
            sweep(
                "19.2", "maxPool", (c, options) -> values(c, maxPool(options), images(c, options))),
            Family.of("19.3", "avgPool", FLOATS, PoolingCases::means),
            sweep(
                "19.3", "avgPool", (c, options) -> values(c, avgPool(options), images(c, options))),
            Family.of("19.4", "gradients of pooling", FLOATS, PoolingCases::gradients),
            sweep("19.4", "gradients of pooling", PoolingCases::gradients)),
        ResizeCases.families());
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "maxPool and avgPool", dtypes, PoolingCases::smooth),
        Family.large(rule, "resizing", dtypes, ResizeCases::smooth));
  }

  /** Volumes need an engine with tensors of rank 5. */
  private static int mostAxes(Cases c) {
    return Math.min(3, c.maxRank() - 2);
  }

  private static List<PoolingOptions> windows(Cases c) {
    return WINDOWS.stream().filter(options -> options.size().size() <= mostAxes(c)).toList();
  }

  private static void smooth(Cases c) {
    for (PoolingOptions options : windows(c)) {
      int[] dims = Dims.splice(Dims.of(1, 2, 3, 4, 5), 2, 3 - options.size().size());
      BOTH.forEach(pool -> c.add(pool.apply(options).forward(), c.values(dims)));
    }
  }

  private static void positions(Cases c) {
    Dense x = row(c, 1, 2, 3, 4, 5);
    c.gives(row(c, 2, 4), maxPool(PAIRS).forward(), x);
    c.gives(row(c, 2, 4, 5), maxPool(PAIRS.withCeilMode(true)).forward(), x);
    c.gives(row(c, 1, 3, 5), maxPool(PAIRS.withPaddingBefore(1)).forward(), x);
    c.gives(row(c, 2, 4, 5), maxPool(PAIRS.withPaddingAfter(1)).forward(), x);
    // A fourth window would hold nothing but padding.
    c.gives(row(c, 1, 3, 5), maxPool(PAIRS.withPadding(1).withCeilMode(true)).forward(), x);
    c.gives(row(c, 5), maxPool(PoolingOptions.of(9).withCeilMode(true)).forward(), x);
    int huge = Integer.MAX_VALUE;
    for (Function<PoolingOptions, Resampling> pool : BOTH) {
      c.add(pool.apply(PAIRS.withStride(huge).withCeilMode(true)).forward(), x);
      c.add(pool.apply(PoolingOptions.of(huge).withPadding(huge - 1)).forward(), x);
      c.add(pool.apply(PAIRS).forward(), c.values(0, 2, 5));
      if (mostAxes(c) == 3) {
        c.add(pool.apply(PoolingOptions.of(2, 2, 2)).forward(), c.values(2, 0, 2, 3, 4));
      }
    }
  }

  private static void misfits(Cases c) {
    for (Function<PoolingOptions, Resampling> pool : BOTH) {
      Stream.of(
              PoolingOptions.of(2, 2),
              PoolingOptions.of(6),
              PoolingOptions.of(7).withStride(2).withCeilMode(true),
              PAIRS.withStride(1, 1),
              PAIRS.withPaddingBefore(2),
              PAIRS.withPaddingAfter(2))
          .forEach(options -> c.refused(pool.apply(options).forward(), c.values(1, 2, 5)));
      c.refused(pool.apply(PAIRS.withPadding(1)).forward(), c.values(1, 2, 0));
    }
  }

  private static void maxima(Cases c) {
    Op padded = maxPool(PAIRS.withPadding(1)).forward();
    c.gives(row(c, -1, NAN, NAN, -INF), padded, row(c, -1, NAN, 2, 3, NAN, -INF));
    windows(c).forEach(options -> values(c, maxPool(options), images(c, options)));
  }

  private static void means(Cases c) {
    PoolingOptions options = PoolingOptions.of(4).withStride(3).withPadding(1).withCeilMode(true);
    // The last window has one pixel and one of padding, and reaches two further.
    c.add(avgPool(options).forward(), c.values(1, 1, 6));
    Dense even = row(c, 2, 6, 8);
    c.gives(row(c, 1, 7), avgPool(PAIRS.withPadding(1)).forward(), even);
    c.gives(row(c, 2, 7), avgPool(PAIRS.withPadding(1).withPaddingCounted(false)).forward(), even);
    c.gives(row(c, 4, 8), avgPool(PAIRS.withCeilMode(true)).forward(), even);
    windows(c).forEach(each -> values(c, avgPool(each), images(c, each)));
    for (int width : new int[] {128, 129, 30_000}) {
      c.add(avgPool(PoolingOptions.of(width)).forward(), c.filled(0.1, 1, 2, width));
    }
  }

  private static void gradients(Cases c) {
    Op ofMaxima = maxPool(OVERLAPPING).gradient();
    c.gives(row(c, 0, 1, 3, 2, 2), ofMaxima, row(c, -1, 0, -0.0, 0, 0), row(c, 2, 6));
    c.gives(row(c, 1, 1, 0, 6, 0), ofMaxima, row(c, NAN, NAN, 1, INF, 2), row(c, 2, 6));
    c.gives(row(c, 0, INF, 0), ofMaxima, row(c, 1, 2, 1), row(c, INF));
    c.gives(
        row(c, 1, 3, 3), avgPool(PAIRS.withPadding(1)).gradient(), c.values(1, 1, 3), row(c, 2, 6));
    windows(c).forEach(options -> gradients(c, options));
  }

  private static void gradients(Cases c, PoolingOptions options) {
    int[] dims = images(c, options);
    for (Function<PoolingOptions, Resampling> pool : BOTH) {
      Resampling one = pool.apply(options);
      c.add(
          one.gradient(), c.sprinkled(c.tied(dims), 30, NAN, -INF), c.values(one.resultDims(dims)));
    }
  }

  private static void values(Cases c, Resampling pooling, int[] dims) {
    c.add(pooling.forward(), c.sprinkled(c.uniform(-3, 1, dims), 60, NAN, INF, -INF));
  }

  private static Dense row(Cases c, double... values) {
    return c.vector(values).reshape(1, 1, values.length);
  }

  /** Libraries choose their algorithm by the geometry, and have most of them for float32. */
  private static Family sweep(String rule, String what, BiConsumer<Cases, PoolingOptions> one) {
    return Family.large(
        rule,
        what + " of many small geometries",
        FLOATS,
        c -> {
          for (int left = c.dtype() == FLOAT32 ? 300 : 60; left > 0; left--) {
            one.accept(c, anyOptions(c.random(), mostAxes(c)));
          }
        });
  }

  private static PoolingOptions anyOptions(Random random, int mostAxes) {
    int[] size =
        random.ints(random.nextBoolean() ? 2 : 1 + random.nextInt(mostAxes), 1, 5).toArray();
    int[] before = IntStream.of(size).map(random::nextInt).toArray();
    PoolingOptions options =
        PoolingOptions.of(size)
            .withStride(random.ints(size.length, 1, 4).toArray())
            .withCeilMode(random.nextBoolean())
            .withPaddingCounted(random.nextBoolean());
    return switch (random.nextInt(4)) {
      case 0 -> options;
      case 1 -> options.withPadding(IntStream.of(size).map(length -> length / 2).toArray());
      case 2 -> options.withPadding(before);
      default -> options.withPaddingBefore(before);
    };
  }

  /** Returns random dimensions that the window fits, often only with its padding. */
  private static int[] images(Cases c, PoolingOptions options) {
    List<Integer> before = options.paddingBefore();
    IntStream spatial =
        IntStream.range(0, options.size().size())
            .map(
                a -> options.size().get(a) - before.get(a % before.size()) + c.random().nextInt(6));
    return IntStream.concat(c.random().ints(2, 1, 3), spatial).toArray();
  }
}
