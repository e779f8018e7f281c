package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.arithmetic.Functions.round;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.ScatterMode;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Indexing;

/** The arithmetic of docs/arrays/scatter.md. Operands are the tensor, its updates, and indices. */
final class ScatterRecipes {
  private ScatterRecipes() {}

  static Stream<Recipe> all() {
    Recipe gatherAt =
        Recipe.of(
                "gatherAt",
                "repeated indices",
                d -> List.of(d.awkward(24).reshape(2, 4, 3), d.indices(2, 40), d.indices(4, 40)),
                t -> t.get(0).gatherAt(t.subList(1, 3), 0),
                x -> at(x.get(0), x.get(1), x.get(2)))
            .withGradients(
                (g, x, y) -> {
                  Plain positions = at(x.get(0).positions(), x.get(1), x.get(2));
                  return List.of(Sums.addAt(x.get(0).filled(0), positions, g));
                });
    return Stream.concat(
            Stream.of(gatherAt), Stream.of(ScatterMode.values()).flatMap(ScatterRecipes::in))
        .map(recipe -> recipe.needs(INT32, BOOL));
  }

  private static Stream<Recipe> in(ScatterMode mode) {
    return Stream.of(
        along(mode, "ordinary", d -> List.of(d.floats(3, 5), d.floats(3, 29), d.indices(5, 3, 29))),
        along(
            mode,
            "special values",
            d -> List.of(d.tiny(2, 15), d.awkward(40).reshape(2, 20), d.indices(15, 2, 20))),
        recipe(
            "scatterAt",
            mode,
            "ties and zeros",
            d ->
                List.of(
                    d.floats(3, 4, 2).map(Math::rint),
                    d.floats(40, 1).map(Math::rint),
                    d.indices(3, 40),
                    d.indices(4, 40)),
            t -> t.get(0).scatterAt(t.subList(2, 4), t.get(1), 0, mode),
            x -> at(x.get(0).positions(), x.get(2), x.get(3))));
  }

  private static Recipe along(
      ScatterMode mode, String variant, Function<Draws, List<Plain>> operands) {
    return recipe(
        "scatter",
        mode,
        variant,
        operands,
        t -> t.get(0).scatter(t.get(2), t.get(1), 1, mode),
        x -> x.get(0).positions().moved(all -> Indexing.takeAlongAxis(all, x.get(2).dense(), 1)));
  }

  private static Plain at(Plain x, Plain rows, Plain columns) {
    return x.moved(all -> Indexing.gatherAt(all, List.of(rows.dense(), columns.dense()), 0));
  }

  private static Recipe recipe(
      String operation,
      ScatterMode mode,
      String variant,
      Function<Draws, List<Plain>> operands,
      Function<List<Tensor>, Tensor> call,
      Function<List<Plain>, Plain> positions) {
    Function<List<Plain>, Call> of =
        x -> {
          Plain targets = positions.apply(x);
          return new Call(mode, x.get(0), x.get(1).broadcastTo(targets.dims()), targets);
        };
    return Recipe.of(operation, mode + " of " + variant, operands, call, x -> of.apply(x).result())
        .withGradients(
            (g, x, y) -> {
              List<Plain> shares = of.apply(x).shares(g, y);
              return List.of(shares.get(0), Sums.sumTo(shares.get(1), x.get(1).dims()));
            });
  }

  /** One scatter, with the position in x that each update goes to. */
  private record Call(ScatterMode mode, Plain x, Plain updates, Plain positions) {
    Plain result() {
      return Plain.of(x.dtype(), x.dims(), element -> fold(x.at(element), updatesOf(element)));
    }

    List<Plain> shares(Plain g, Plain y) {
      double[] ofX = new double[x.size()];
      double[] ofUpdates = new double[updates.size()];
      for (int element = 0; element < ofX.length; element++) {
        double[] shares = shares(g.at(element), x.at(element), updatesOf(element), y.at(element));
        ofX[element] = shares[0];
        int[] places = placesOf(element);
        for (int i = 0; i < places.length; i++) {
          ofUpdates[places[i]] = shares[i + 1];
        }
      }
      return List.of(
          Plain.of(x.dtype(), x.dims(), i -> ofX[i]),
          Plain.of(x.dtype(), updates.dims(), i -> ofUpdates[i]));
    }

    /** Returns the share of one element, and then that of each of its updates. */
    private double[] shares(double g, double first, double[] u, double y) {
      IntStream all = IntStream.rangeClosed(0, u.length);
      return switch (mode) {
        case REPLACE -> all.mapToDouble(i -> i == u.length ? g : 0).toArray();
        case ADD -> all.mapToDouble(i -> g).toArray();
        case MULTIPLY -> {
          double scale = round(x.dtype(), g * first);
          double[] others = others(x.dtype(), u);
          yield all.mapToDouble(i -> i == 0 ? fold(g, u) : scale * others[i - 1]).toArray();
        }
        case MAX, MIN -> {
          double[] rivals = all.mapToDouble(i -> i == 0 ? first : u[i - 1]).toArray();
          long ties = Arrays.stream(rivals).filter(v -> v == y || Double.isNaN(v)).count();
          yield Arrays.stream(rivals).map(v -> v == y || Double.isNaN(v) ? g / ties : 0).toArray();
        }
      };
    }

    private double fold(double first, double[] u) {
      double y = first;
      for (double update : u) {
        y =
            switch (mode) {
              case REPLACE -> update;
              case ADD -> round(x.dtype(), y + update);
              case MULTIPLY -> round(x.dtype(), y * update);
              case MAX -> Math.max(y, update);
              case MIN -> Math.min(y, update);
            };
      }
      return y;
    }

    private int[] placesOf(int element) {
      return IntStream.range(0, updates.size()).filter(i -> positions.at(i) == element).toArray();
    }

    private double[] updatesOf(int element) {
      return Arrays.stream(placesOf(element)).mapToDouble(updates::at).toArray();
    }
  }

  private static double[] others(DType dtype, double[] factors) {
    double[] partners = new double[factors.length];
    Arrays.setAll(partners, i -> (i ^ 1) < factors.length ? factors[i ^ 1] : 1);
    if (factors.length > 2) {
      double[] pairs = new double[(factors.length + 1) / 2];
      Arrays.setAll(pairs, i -> round(dtype, factors[2 * i] * partners[2 * i]));
      double[] otherPairs = others(dtype, pairs);
      Arrays.setAll(partners, i -> round(dtype, partners[i] * otherPairs[i / 2]));
    }
    return partners;
  }
}
