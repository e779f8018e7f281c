package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.INT32;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.GridIndexing;
import org.isotensor.PadMode;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Arrangement;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The arithmetic of docs/arrays/arrangement.md. */
final class ArrangementRecipes {
  private ArrangementRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            Samples.ALL_FLOATS.stream().flatMap(ArrangementRecipes::creations),
            copies(),
            repetitions(),
            Stream.of(PadMode.values()).flatMap(ArrangementRecipes::paddings))
        .flatMap(some -> some);
  }

  private static Stream<Recipe> creations(DType dtype) {
    return Stream.of(
        Recipe.onBackend(
                "eye",
                "wide",
                d -> List.of(),
                (k, none) -> k.eye(3, 5, 1, dtype),
                none -> new Plain(Arrangement.eye(dtype, 3, 5, 1)))
            .onlyIn(dtype),
        linspace("rising", -0.0, 0.7, 300, dtype),
        linspace("falling", Math.min(1e9, dtype.largestFinite()), -0.1, 50, dtype),
        linspace("widest", -dtype.largestFinite(), dtype.largestFinite() / 3, 14, dtype),
        linspace("subnormal", -dtype.smallestNormal(), dtype.smallestNormal() / 3, 23, dtype));
  }

  private static Recipe linspace(String variant, double a, double b, int count, DType dtype) {
    int last = count - 1;
    return Recipe.onBackend(
            "linspace",
            variant,
            d -> List.of(),
            (k, none) -> k.linspace(a, b, count, dtype),
            none ->
                Plain.of(
                    dtype, Dims.of(count), i -> i == 0 ? a : i == last ? b : point(a, b, i, last)))
        .onlyIn(dtype);
  }

  private static double point(double a, double b, double i, double n) {
    double d = b - a;
    if (Double.isInfinite(d)) {
      return 2 * point(a / 2, b / 2, i, n);
    }
    return Math.abs(d / n) < 0x1p-1022 ? a + i / n * d : a + i * (d / n);
  }

  private static Stream<Recipe> copies() {
    UnaryOperator<Dense> lower = x -> Arrangement.diagonals(x, offset -> offset <= 1);
    UnaryOperator<Dense> upper = x -> Arrangement.diagonals(x, offset -> offset >= -1);
    UnaryOperator<Dense> swap = x -> Arrangement.swapAxes(x, 0, 2);
    return Stream.of(
        copy("tril", x -> x.tril(1), lower, lower),
        copy("triu", x -> x.triu(-1), upper, upper),
        copy("swapAxes", x -> x.swapAxes(0, -1), swap, swap),
        copy(
            "moveAxis",
            x -> x.moveAxis(0, -1),
            x -> Movement.transpose(x, 1, 2, 0),
            g -> Movement.transpose(g, 2, 0, 1)),
        copy(
            "unstack",
            x -> x.unstack(1).get(1),
            x -> Arrangement.unstack(x, 1).get(1),
            g ->
                Movement.pad(
                    g.reshape(2, 1, 4),
                    Dims.of(0, 1, 0),
                    Dims.of(0, 1, 0),
                    Dense.filled(g.dtype(), 0))),
        copy(
            "roll",
            x -> x.roll(5, 2),
            x -> Arrangement.roll(x, 5, 2),
            g -> Arrangement.roll(g, -5, 2)));
  }

  private static Recipe copy(
      String operation,
      UnaryOperator<Tensor> call,
      UnaryOperator<Dense> forward,
      UnaryOperator<Dense> backward) {
    return Recipe.of(
            operation,
            "awkward",
            d -> List.of(d.awkward(24).reshape(2, 3, 4)),
            t -> call.apply(t.get(0)),
            x -> x.get(0).moved(forward))
        .withGradients((g, x, y) -> List.of(g.moved(backward)));
  }

  private static Stream<Recipe> repetitions() {
    Plain counts = new Plain(Dense.integers(INT32, 300, 0, 1, 7));
    Plain entries = indices(Arrangement.repeated(4, counts.dense()));
    return Stream.of(
        Recipe.of(
                "repeat",
                "one count",
                d -> List.of(d.tiny(2, 3, 2)),
                t -> t.get(0).repeat(300, 1),
                x -> x.get(0).reshape(2, 3, 1, 2).broadcastTo(2, 3, 300, 2).reshape(2, 900, 2))
            .withGradients((g, x, y) -> List.of(Sums.sum(g.reshape(2, 3, 300, 2), 2))),
        Recipe.of(
                "repeat",
                "short runs",
                d -> List.of(d.awkward(24).reshape(4, 6)),
                t -> t.get(0).repeat(7, 1),
                x -> x.get(0).reshape(4, 6, 1).broadcastTo(4, 6, 7).reshape(4, 42))
            .withGradients((g, x, y) -> List.of(Sums.sum(g.reshape(4, 6, 7), 2))),
        Recipe.of(
                "repeat",
                "a count for each entry",
                d -> List.of(d.awkward(16).reshape(2, 4, 2), counts),
                t -> t.get(0).repeat(t.get(1), 1),
                x -> x.get(0).gather(entries, 1))
            .withGradients((g, x, y) -> List.of(Sums.scatterAdd(x.get(0).filled(0), entries, g, 1)))
            .needs(INT32),
        Recipe.onBackend(
                "meshgrid",
                "cartesian",
                d -> List.of(d.tiny(3), d.floats(300), d.floats(5)),
                (k, t) -> k.meshgrid(t, GridIndexing.CARTESIAN).get(0),
                x -> x.get(0).reshape(3, 1).broadcastTo(300, 3, 5))
            .withGradients(
                (g, x, y) -> List.of(Sums.sum(g, 0, 2), x.get(1).filled(0), x.get(2).filled(0))),
        Recipe.onBackend(
                "broadcastTogether",
                "two",
                d -> List.of(d.floats(20, 15, 1), d.tiny(4)),
                (k, t) -> k.broadcastTogether(t).get(1),
                x -> x.get(1).broadcastTo(20, 15, 4))
            .withGradients((g, x, y) -> List.of(x.get(0).filled(0), Sums.sumTo(g, 4))));
  }

  private static Stream<Recipe> paddings(PadMode mode) {
    return Stream.of(
        padding("images", Dims.of(0, 1, 2), Dims.of(0, 2, 1), mode),
        padding("wide", Dims.of(1, 0, 300), Dims.of(2, 0, 9), mode));
  }

  private static Recipe padding(String variant, int[] before, int[] after, PadMode mode) {
    return Recipe.of(
            "pad",
            mode + " " + variant,
            d -> List.of(d.awkward(24).reshape(2, 3, 4)),
            t -> t.get(0).pad(Dims.longs(before), Dims.longs(after), mode),
            x -> x.get(0).moved(dense -> Arrangement.pad(dense, before, after, mode)))
        .withGradients(
            (g, x, y) -> {
              Plain share = g;
              for (int axis = 0; axis < before.length; axis++) {
                share = fold(share, axis, before[axis], after[axis], mode);
              }
              return List.of(share);
            });
  }

  private static Plain fold(Plain g, int axis, int before, int after, PadMode mode) {
    int end = g.dim(axis) - after;
    Plain entries = indices(Arrangement.padded(end - before, before, after, mode));
    Plain withHead =
        Sums.scatterAdd(
            g.slice(axis, before, end),
            entries.slice(0, 0, before),
            g.slice(axis, 0, before),
            axis);
    return Sums.scatterAdd(
        withHead, entries.slice(0, end, end + after), g.slice(axis, end, end + after), axis);
  }

  private static Plain indices(int[] entries) {
    return Plain.of(INT32, Dims.of(entries.length), i -> entries[i]);
  }
}
