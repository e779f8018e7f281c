package org.isotensor.tck.internal.compute.reference;

import static java.lang.Double.NEGATIVE_INFINITY;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.AttentionOptions;
import org.isotensor.DType;

/** Attention and its gradients, a query and a key at a time, with the bounds of section 17. */
public final class Attention {
  private final Dense queries;
  private final Dense keys;
  private final Dense values;
  private final DType dtype;
  private final int length;
  private final int keyLength;
  private final int size;
  private final int valueSize;
  private final int group;
  private final double scale;

  /** For each query of each head and each key: 0 if hidden, and only then. */
  private final double[][] weights;

  /** For each query, the roundings of rule 17.2. */
  private final double[] roundings;

  /** Takes the queries, keys and values, and then any mask. That of the options is ignored. */
  public Attention(List<Dense> operands, AttentionOptions options) {
    queries = operands.get(0);
    keys = operands.get(1);
    values = operands.get(2);
    dtype = queries.dtype();
    length = queries.dim(-2);
    keyLength = keys.dim(-2);
    size = queries.dim(-1);
    valueSize = values.dim(-1);
    group = queries.rank() == 2 || keys.dim(-3) == 0 ? 1 : queries.dim(-3) / keys.dim(-3);
    scale = options.scale().orElse(size == 0 ? 1 : 1 / Math.sqrt(size));
    int[] scores = Dims.with(queries.dims(), queries.rank() - 1, keyLength);
    Dense mask =
        Movement.broadcastTo(
            operands.size() > 3 ? operands.get(3) : Dense.filled(dtype, 0), scores);
    weights = new double[Dims.size(Dims.with(scores, scores.length - 1, 1))][];
    roundings = new double[weights.length];
    long offset = options.causalOffset().orElse(keyLength);
    Arrays.setAll(weights, query -> weigh(query, mask, offset));
  }

  public Expected result() {
    Sums sums = new Sums(Dims.with(queries.dims(), queries.rank() - 1, valueSize));
    for (int query = 0; query < weights.length; query++) {
      double tolerance = Rounding.roundings(dtype, roundings[query]);
      for (int j : visible(query)) {
        double p = weights[query][j];
        sums.addRow(query, p, error(p, tolerance), values, keyRow(query, j));
      }
    }
    return sums.expected();
  }

  /** Returns the gradient of the queries (0), the keys (1) or the values (2). */
  public Expected gradient(int operand, Dense upstream) {
    Sums sums = new Sums(List.of(queries, keys, values).get(operand).dims());
    for (int query = 0; query < weights.length; query++) {
      double tolerance =
          Rounding.roundings(dtype, 2 * roundings[query] + valueSize + group * length + 8);
      double[] p = weights[query];
      Total[] ofWeights = new Total[keyLength];
      Total mean = new Total();
      double meanMagnitude = 0;
      for (int j : visible(query)) {
        ofWeights[j] = dot(upstream, query, values, keyRow(query, j));
        mean.addProduct(p[j], ofWeights[j].value());
        meanMagnitude += p[j] * ofWeights[j].magnitude();
      }
      double centre = Double.isFinite(mean.value()) ? mean.value() : Double.NaN;
      for (int j : visible(query)) {
        double ofScore = scale * p[j] * (ofWeights[j].value() - centre);
        double off =
            error(p[j], tolerance) * Math.abs(scale) * (ofWeights[j].magnitude() + meanMagnitude);
        if (operand == 0) {
          sums.addRow(query, ofScore, off, keys, keyRow(query, j));
        } else if (operand == 1) {
          sums.addRow(keyRow(query, j), ofScore, off, queries, query);
        } else {
          sums.addRow(keyRow(query, j), p[j], error(p[j], tolerance), upstream, query);
        }
      }
    }
    return sums.expected();
  }

  private double[] weigh(int query, Dense mask, long offset) {
    double[] scores = new double[keyLength];
    double largestMagnitude = 0;
    for (int j = 0; j < keyLength; j++) {
      double given = mask.real(query * keyLength + j);
      double added = mask.dtype() != DType.BOOL ? given : given == 0 ? NEGATIVE_INFINITY : 0;
      scores[j] = NEGATIVE_INFINITY;
      if (j - query % length <= offset && added != NEGATIVE_INFINITY) {
        Total product = dot(queries, query, keys, keyRow(query, j));
        scores[j] = scale * product.value() + added;
        if (Double.isFinite(scores[j])) {
          double magnitude = Math.abs(scale) * product.magnitude() + Math.abs(added);
          largestMagnitude = Math.max(largestMagnitude, magnitude);
        }
      }
    }
    roundings[query] = (2.0 * size + 12) * largestMagnitude + 2.0 * keyLength + 96;
    double max = Arrays.stream(scores).max().orElse(0);
    double[] powers =
        Arrays.stream(scores)
            .map(
                s ->
                    s == NEGATIVE_INFINITY
                        ? 0
                        : Math.max(Double.MIN_VALUE, StrictMath.exp(s - max)))
            .toArray();
    double sum = Total.of(powers).value();
    return Arrays.stream(powers)
        .map(e -> e == 0 ? 0 : Math.max(Double.MIN_VALUE, e / sum))
        .toArray();
  }

  private int[] visible(int query) {
    return IntStream.range(0, keyLength).filter(j -> weights[query][j] != 0).toArray();
  }

  /** Returns how far a weight may be off. */
  private double error(double weight, double tolerance) {
    return weight * tolerance + Rounding.smallestNormal(dtype);
  }

  private int keyRow(int query, int key) {
    return query / length / group * keyLength + key;
  }

  private static Total dot(Dense a, int rowOfA, Dense b, int rowOfB) {
    Total total = new Total();
    int width = a.dim(-1);
    for (int c = 0; c < width; c++) {
      total.addProduct(a.real(rowOfA * width + c), b.real(rowOfB * width + c));
    }
    return total;
  }

  /** A tensor that gathers multiples of rows, and their errors. */
  private final class Sums {
    private final int[] dims;
    private final Total[] totals;
    private final double[] bounds;

    Sums(int[] dims) {
      this.dims = dims;
      totals = new Total[Dims.size(dims)];
      bounds = new double[totals.length];
      Arrays.setAll(totals, i -> new Total());
    }

    void addRow(int row, double factor, double error, Dense source, int sourceRow) {
      int width = source.dim(-1);
      for (int c = 0; c < width; c++) {
        double term = source.real(sourceRow * width + c);
        totals[row * width + c].addProduct(factor, term);
        bounds[row * width + c] += term == 0 ? 0 : error * Math.abs(term);
      }
    }

    Expected expected() {
      return Expected.within(dtype, dims, i -> new Estimate(totals[i].value(), bounds[i]));
    }
  }
}
