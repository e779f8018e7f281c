package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.FLOAT64;

import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;

/**
 * The formulas of docs/arrays/statistics.md, for a matrix x whose rows are the lines. A result y
 * and its gradient g are columns.
 */
final class LineFormulas {
  private static final double INF = Double.POSITIVE_INFINITY;

  private LineFormulas() {}

  static Plain cumprod(Plain x) {
    return Sums.mapLines(
        x,
        1,
        line -> {
          for (int i = 1; i < line.length; i++) {
            line[i] *= line[i - 1];
          }
          return line;
        });
  }

  static Plain prod(Plain x) {
    return cumprod(x).slice(1, x.dim(1) - 1, x.dim(1));
  }

  /** Takes the gradient of the products as a column, or that of the running products. */
  static Plain productGradient(Plain g, Plain x) {
    int n = x.dim(1);
    double[] passed = new double[x.size()];
    for (int at = x.size() - 1; at >= 0; at--) {
      if (at % n == n - 1) {
        passed[at] = g.at((at / n + 1) * g.dim(1) - 1);
      } else {
        double fromNext = x.at(at + 1) * passed[at + 1];
        passed[at] = g.dim(1) == n ? g.at(at) + fromNext : fromNext;
      }
    }
    Plain wide = x.cast(FLOAT64);
    Plain before =
        Plain.concat(List.of(wide.slice(1, 0, 1).filled(1), cumprod(wide).slice(1, 0, n - 1)), 1);
    return Plain.of(x.dtype(), x.dims(), at -> passed[at] * before.at(at));
  }

  static Plain variance(Plain x, double correction) {
    return meanSquare(x, correction).div(scale(x)).div(scale(x)).cast(x.dtype());
  }

  static Plain std(Plain x, double correction) {
    return meanSquare(x, correction).sqrt().div(scale(x)).cast(x.dtype());
  }

  static Plain varianceGradient(Plain g, Plain x, double correction) {
    return centred(x).mul(g.div(divisor(x, correction) / 2));
  }

  static Plain stdGradient(Plain g, Plain x, Plain y, double correction) {
    return euclideanGradient(g.div(divisor(x, correction)), centred(x), y);
  }

  private static Plain meanSquare(Plain x, double correction) {
    return Sums.foldLines(deviations(x).square(), 1).div(divisor(x, correction));
  }

  private static double divisor(Plain x, double correction) {
    return x.dim(1) > correction ? x.dim(1) - correction : Double.NaN;
  }

  private static Plain centred(Plain x) {
    return deviations(x).div(scale(x)).cast(x.dtype());
  }

  private static Plain deviations(Plain x) {
    Plain scaled = x.cast(FLOAT64).mul(scale(x));
    Plain shifted = scaled.sub(scaled.slice(1, 0, 1));
    return shifted.sub(Sums.foldLines(shifted, 1).div(x.dim(1)));
  }

  private static Plain scale(Plain x) {
    DType dtype = x.dtype();
    return Sums.maxKeepDims(x.cast(FLOAT64).abs(), 1)
        .map(
            largest -> {
              int exponent = Math.max(-1022, Math.min(1022, Math.getExponent(largest)));
              return dtype == FLOAT64 ? Math.scalb(1.0, -exponent) : 1;
            });
  }

  static Plain norm(Plain x, double order) {
    if (order == 1) {
      return Sums.foldLines(x.abs(), 1);
    } else if (order == INF) {
      return Sums.maxKeepDims(x.abs(), 1);
    }
    Plain wide = x.cast(FLOAT64);
    if (order == 2) {
      return Sums.foldLines(wide.mul(scale(x)).square(), 1).sqrt().div(scale(x)).cast(x.dtype());
    }
    Plain unit = Sums.maxKeepDims(wide.abs(), 1).map(m -> m > 0 && m < INF ? m : 1);
    Plain sum = Sums.foldLines(Functions.pow(wide.abs().div(unit), wide.scalar(order)), 1);
    return Functions.pow(sum, wide.scalar(1 / order)).mul(unit).cast(x.dtype());
  }

  static Plain normGradient(Plain g, Plain x, Plain y, double order) {
    if (order == 1) {
      return g.mul(Functions.sign(x));
    } else if (order == 2) {
      return euclideanGradient(g, x, y);
    } else if (order == INF) {
      Plain ties = x.abs().test(y, (size, largest) -> size == largest || Double.isNaN(size));
      Plain count = Sums.reduceLines(ties.cast(x.dtype()), 1, line -> Arrays.stream(line).sum());
      return ties.where(g.div(count), x.scalar(0)).mul(Functions.sign(x));
    }
    Plain ratio = x.zip(y, (element, norm) -> element == 0 ? 1 : Math.abs(element) / norm);
    return Functions.pow(ratio, x.scalar(order - 1)).mul(Functions.sign(x)).mul(g);
  }

  private static Plain euclideanGradient(Plain g, Plain x, Plain y) {
    return x.div(y.map(norm -> norm == 0 ? 1 : norm))
        .mul(g.zip(y, (share, norm) -> norm == 0 ? 0 : share));
  }

  static Plain logSumExp(Plain x) {
    Plain shift = Sums.maxKeepDims(x, 1).map(max -> Double.isFinite(max) ? max : 0);
    Plain sum = Sums.foldLines(Functions.exp(x.sub(shift)), 1);
    return Functions.log(sum.cast(FLOAT64)).add(shift).cast(x.dtype());
  }

  static Plain logSumExpGradient(Plain g, Plain x, Plain y) {
    Plain logits =
        x.zip(
            y,
            (element, result) ->
                !Double.isInfinite(result) ? element : element == result ? 0 : -INF);
    return Sums.softmax(logits, 1).mul(g.zip(y, (share, result) -> result == -INF ? 0 : share));
  }
}
