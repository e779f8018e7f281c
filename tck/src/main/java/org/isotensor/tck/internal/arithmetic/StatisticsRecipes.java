package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The recipes of docs/arrays/statistics.md. Those of the reductions of floats are here. */
final class StatisticsRecipes {
  /** An operand, and the axes to reduce, in rising order. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Sample(String name, Function<Draws, Plain> operand, int... axes) {
    /** Makes a row of each line. */
    Plain rows(Plain x) {
      int length = Dims.size(Arrays.stream(axes).map(x::dim).toArray());
      return x.transpose(order(x)).reshape(x.size() / length, length);
    }

    /** Undoes {@link #rows} of {@code x}. */
    Plain restored(Plain rows, Plain x) {
      int[] order = order(x);
      int[] back = new int[order.length];
      IntStream.range(0, order.length).forEach(i -> back[order[i]] = i);
      return rows.reshape(Arrays.stream(order).map(x::dim).toArray()).transpose(back);
    }

    int[] keptDims(Plain x) {
      return IntStream.range(0, x.rank()).map(axis -> has(axis) ? 1 : x.dim(axis)).toArray();
    }

    private int[] order(Plain x) {
      IntStream kept = IntStream.range(0, x.rank()).filter(axis -> !has(axis));
      return IntStream.concat(kept, Arrays.stream(axes)).toArray();
    }

    private boolean has(int axis) {
      return Arrays.stream(axes).anyMatch(one -> one == axis);
    }
  }

  /** Gives the gradient of rows from that of their results, the rows and the results. */
  @FunctionalInterface
  private interface Share {
    Plain of(Plain g, Plain x, Plain y);
  }

  /** The two methods of a statistic, and its formulas. */
  private record Statistic(
      String name,
      String options,
      BiFunction<Tensor, int[], Tensor> dropping,
      BiFunction<Tensor, int[], Tensor> keeping,
      UnaryOperator<Plain> result,
      Share share) {
    Stream<Recipe> recipes() {
      return Stream.concat(
          SAMPLES.stream().map(sample -> recipe(sample, /* keepDims= */ false)),
          Stream.of(recipe(APART, /* keepDims= */ true)));
    }

    private Recipe recipe(Sample sample, boolean keepDims) {
      return Recipe.of(
              keepDims ? name + "KeepDims" : name,
              options + sample.name,
              draws -> List.of(sample.operand.apply(draws)),
              t -> (keepDims ? keeping : dropping).apply(t.get(0), sample.axes),
              all -> {
                Plain x = all.get(0);
                Plain kept = result.apply(sample.rows(x)).reshape(sample.keptDims(x));
                return keepDims ? kept : Sums.withoutAxes(kept, sample.axes);
              })
          .withGradients(
              (g, all, y) -> {
                Plain x = all.get(0);
                Plain rows =
                    share.of(g.reshape(g.size(), 1), sample.rows(x), y.reshape(y.size(), 1));
                return List.of(sample.restored(rows, x));
              })
          .needs(BOOL);
    }
  }

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("rows", draws -> draws.floats(2, 300), 1),
          new Sample("columns", draws -> draws.between(0.9, 1.1, 260, 2), 0),
          new Sample("tiny", draws -> draws.tiny(6, 3), 1),
          new Sample("awkward", draws -> draws.awkward(48).reshape(24, 2), 1),
          new Sample("awkward apart", draws -> draws.awkward(24).reshape(2, 12), 0));

  private static final Sample APART =
      new Sample("axes apart", draws -> draws.floats(3, 2, 5, 2), 0, 2);

  private StatisticsRecipes() {}

  static Stream<Recipe> all() {
    Stream<Statistic> plain =
        Stream.of(
            new Statistic(
                "prod",
                "",
                Tensor::prod,
                Tensor::prodKeepDims,
                LineFormulas::prod,
                (g, x, y) -> LineFormulas.productGradient(g, x)),
            new Statistic(
                "logSumExp",
                "",
                Tensor::logSumExp,
                Tensor::logSumExpKeepDims,
                LineFormulas::logSumExp,
                LineFormulas::logSumExpGradient));
    return Stream.concat(
        Stream.of(
                plain,
                Stream.of(0.0, 1.3).flatMap(StatisticsRecipes::dispersions),
                Stream.of(1.0, 1.7, 2.0, 3.0, Double.POSITIVE_INFINITY)
                    .map(StatisticsRecipes::norm))
            .flatMap(some -> some)
            .flatMap(Statistic::recipes),
        Stream.concat(ScanRecipes.all(), SortingRecipes.all()));
  }

  private static Stream<Statistic> dispersions(double correction) {
    String options = "correction " + correction + ", ";
    return Stream.of(
        new Statistic(
            "variance",
            options,
            (x, axes) -> x.variance(axes, correction),
            (x, axes) -> x.varianceKeepDims(axes, correction),
            x -> LineFormulas.variance(x, correction),
            (g, x, y) -> LineFormulas.varianceGradient(g, x, correction)),
        new Statistic(
            "std",
            options,
            (x, axes) -> x.std(axes, correction),
            (x, axes) -> x.stdKeepDims(axes, correction),
            x -> LineFormulas.std(x, correction),
            (g, x, y) -> LineFormulas.stdGradient(g, x, y, correction)));
  }

  private static Statistic norm(double order) {
    return new Statistic(
        "norm",
        "order " + order + ", ",
        (x, axes) -> x.norm(order, axes),
        (x, axes) -> x.normKeepDims(order, axes),
        x -> LineFormulas.norm(x, order),
        (g, x, y) -> LineFormulas.normGradient(g, x, y, order));
  }
}
