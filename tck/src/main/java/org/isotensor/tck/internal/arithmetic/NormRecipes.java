package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.spi.Norm.Kind.BATCH;
import static org.isotensor.spi.Norm.Kind.GROUP;
import static org.isotensor.spi.Norm.Kind.LAYER;
import static org.isotensor.spi.Norm.Kind.RMS;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.BatchNorm;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.spi.Norm.Kind;

/** The recipes of the normalizations. */
final class NormRecipes {
  private static final double EPSILON = 1e-5;

  private enum Statistic {
    MEAN,
    VARIANCE
  }

  private NormRecipes() {}

  static Stream<Recipe> all() {
    return Stream.concat(
        Stream.of(LAYER, RMS, GROUP, BATCH).flatMap(NormRecipes::ofUnusualSets),
        Stream.of(
            norm(LAYER, "thin rows", 1, EPSILON, d -> d.floats(3, 100, 7)),
            norm(LAYER, "two sections of rows", 1, EPSILON, d -> d.floats(56, 600)),
            norm(LAYER, "rows of two pieces", 1, EPSILON, d -> d.between(1, 4, 2, 4400)),
            norm(RMS, "rows that share pieces", 1, EPSILON, d -> d.floats(8, 300)),
            norm(GROUP, "pieces in a chain", 2, EPSILON, d -> d.floats(9, 4, 8, 8)),
            norm(
                GROUP, "pieces that begin at other channels", 3, EPSILON, d -> d.floats(3, 6, 105)),
            norm(GROUP, "pieces that end within a channel", 1, EPSILON, d -> d.floats(2, 3, 1400)),
            norm(GROUP, "instances", 5, EPSILON, d -> d.floats(2, 5, 3, 3)),
            norm(BATCH, "three chains", 1, EPSILON, d -> d.floats(70, 3, 5)),
            norm(BATCH, "vectors", 1, EPSILON, d -> d.floats(9, 20)),
            norm(BATCH, "planes of two pieces", 1, EPSILON, d -> d.between(1, 4, 2, 1, 4400)),
            alongAnAxis(),
            withOneScale(),
            withOneVectorForAll(),
            withStatisticsGiven("statistics given", d -> d.floats(40, 3, 5)),
            withStatisticsGiven("statistics given, subnormals", d -> d.tiny(3, 4, 5)),
            statistic(Statistic.MEAN, "", d -> d.floats(40, 3, 9)),
            statistic(Statistic.VARIANCE, "", d -> d.floats(40, 3, 9)),
            statistic(Statistic.MEAN, " of sets of every size", d -> unusual(d, BATCH)),
            statistic(Statistic.VARIANCE, " of sets of every size", d -> unusual(d, BATCH))));
  }

  /** Returns a call with a scale, and a bias if the kind takes one. */
  static Recipe norm(
      Kind kind, String variant, int groups, double epsilon, Function<Draws, Plain> input) {
    return Recipe.of(
            nameOf(kind),
            variant,
            d -> withParameters(d, kind, input.apply(d)),
            t ->
                switch (kind) {
                  case LAYER -> t.get(0).layerNorm(t.get(1), t.get(2), epsilon);
                  case RMS -> t.get(0).rmsNorm(t.get(1), epsilon);
                  case GROUP -> t.get(0).groupNorm(groups, t.get(1), t.get(2), epsilon);
                  case BATCH -> t.get(0).batchNorm(t.get(1), t.get(2), epsilon).output();
                },
            p -> new PlainNorm(kind, groups, epsilon, p).output())
        .withGradients((h, p, y) -> new PlainNorm(kind, groups, epsilon, p).gradients(h));
  }

  private static Stream<Recipe> ofUnusualSets(Kind kind) {
    int groups = kind == GROUP ? 2 : 1;
    return Stream.of(
        norm(kind, "sets of every size", groups, EPSILON, d -> unusual(d, kind)),
        norm(kind, "subnormals", groups, EPSILON, d -> d.tiny(3, 4, 5)),
        norm(kind, "subnormals without epsilon", groups, 0, d -> d.tiny(3, 4, 5)),
        norm(kind, "special values", groups, EPSILON, d -> d.awkward(64).reshape(2, 16, 2)));
  }

  /** Returns sets that are ordinary, off centre, far from 0, huge, tiny, constant and zero. */
  private static Plain unusual(Draws d, Kind kind) {
    double huge = d.dtype() == DType.FLOAT32 ? 0x1p70 : 0x1p500;
    double[] factors = {1, 1, 1, huge, 1 / huge, 0, 0, 1};
    double[] offsets = {0, 5, 1000, 0, -0.0, 0.1, -0.0, 27};
    Plain x = d.floats(8, 20);
    Plain sets = Plain.of(d.dtype(), x.dims(), i -> x.at(i) * factors[i / 20] + offsets[i / 20]);
    return switch (kind) {
      case LAYER, RMS -> sets;
      case GROUP -> sets.reshape(4, 4, 10);
      case BATCH -> sets.reshape(8, 4, 5).transpose(1, 0, 2);
    };
  }

  private static Recipe alongAnAxis() {
    Function<Plain, PlainNorm> norm = x -> new PlainNorm(LAYER, 1, EPSILON, List.of(x.swapped()));
    return ofOne(
        "layerNorm",
        "along an axis",
        d -> d.floats(2, 270, 3),
        x -> x.layerNorm(1, EPSILON),
        x -> norm.apply(x).output().swapped(),
        (h, x, y) -> norm.apply(x).gradients(h.swapped()).get(0).swapped());
  }

  private static Recipe withOneScale() {
    Function<List<Plain>, PlainNorm> norm = p -> new PlainNorm(LAYER, 1, EPSILON, p.subList(0, 1));
    return Recipe.of(
            "layerNorm",
            "one scale for all",
            d -> List.of(d.floats(5, 20), d.floats(), d.floats(20)),
            t -> t.get(0).layerNorm(t.get(1), t.get(2), EPSILON),
            p -> norm.apply(p).output().mul(p.get(1)).add(p.get(2)))
        .withGradients(
            (h, p, y) ->
                List.of(
                    norm.apply(p).gradients(h.mul(p.get(1))).get(0),
                    Sums.sumTo(h.mul(norm.apply(p).output())),
                    Sums.sumTo(h, 20)));
  }

  private static Recipe withStatisticsGiven(String variant, Function<Draws, Plain> input) {
    return Recipe.of(
            "batchNorm",
            variant,
            d -> {
              Plain x = input.apply(d);
              int c = x.dim(1);
              return List.of(
                  x,
                  d.floats(c),
                  d.tiny(c),
                  x.reshape(x.size()).slice(0, 0, c),
                  d.between(0, 4, c));
            },
            t -> t.get(0).batchNorm(t.get(1), t.get(2), t.get(3), t.get(4), EPSILON),
            p -> new PlainNorm(BATCH, 1, EPSILON, p).output())
        .withGradients((h, p, y) -> new PlainNorm(BATCH, 1, EPSILON, p).gradients(h));
  }

  private static Recipe withOneVectorForAll() {
    Function<List<Plain>, PlainNorm> norm =
        p ->
            new PlainNorm(
                BATCH, 1, EPSILON, List.of(p.get(0), p.get(1), p.get(1), p.get(1), p.get(1)));
    return Recipe.of(
            "batchNorm",
            "one vector in all four places",
            d -> List.of(d.floats(3, 20), d.between(1, 2, 20)),
            t -> t.get(0).batchNorm(t.get(1), t.get(1), t.get(1), t.get(1), EPSILON),
            p -> norm.apply(p).output())
        .withGradients(
            (h, p, y) -> {
              List<Plain> g = norm.apply(p).gradients(h);
              return List.of(g.get(0), g.get(1).add(g.get(2)).add(g.get(3)).add(g.get(4)));
            });
  }

  private static Recipe statistic(Statistic which, String detail, Function<Draws, Plain> input) {
    boolean isMean = which == Statistic.MEAN;
    Function<BatchNorm, Tensor> result = isMean ? BatchNorm::mean : BatchNorm::variance;
    return Recipe.of(
            "batchNorm",
            (isMean ? "the mean" : "the variance") + detail,
            d -> withParameters(d, BATCH, input.apply(d)),
            t -> result.apply(t.get(0).batchNorm(t.get(1), t.get(2), EPSILON)),
            p ->
                new PlainNorm(BATCH, 1, EPSILON, p)
                    .statistic(isMean ? NormalizedSet::mean : NormalizedSet::variance))
        .withGradients(
            (g, p, y) -> {
              Plain zeros = g.filled(0);
              PlainNorm norm = new PlainNorm(BATCH, 1, EPSILON, p);
              return List.of(
                  norm.gradientOfStatistics(isMean ? g : zeros, isMean ? zeros : g), zeros, zeros);
            });
  }

  private static List<Plain> withParameters(Draws d, Kind kind, Plain x) {
    int channels = x.dim(kind == LAYER || kind == RMS ? -1 : 1);
    Plain scale = d.floats(channels);
    // A bias that is not tiny would swallow a subnormal output.
    return kind == RMS
        ? List.of(x, scale)
        : List.of(x, scale, d.booleans(channels).where(d.floats(channels), d.tiny(channels)));
  }

  private static String nameOf(Kind kind) {
    return switch (kind) {
      case LAYER -> "layerNorm";
      case RMS -> "rmsNorm";
      case GROUP -> "groupNorm";
      case BATCH -> "batchNorm";
    };
  }
}
