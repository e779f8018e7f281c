package org.isotensor.internal.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Chooses which two factors of a contraction are multiplied next. That fixes the result's bits, so
 * the rule is the one in docs/arrays/contraction.md for ever. Factors are sets of labels here.
 */
public final class PairOrder {
  /** So many factors have 180 orders, and one more has 2,700. */
  private static final int MOST_TO_SEARCH = 5;

  /**
   * Two factors by their places, of which the product takes the first.
   *
   * @param labels those of both
   * @param summed those of them that nothing else has
   */
  public record Pair(int first, int second, long labels, long summed) {
    /** Returns those of a factor's labels that the product sums over. */
    public String summedAmong(String factor) {
      StringBuilder among = new StringBuilder();
      for (int i = 0; i < factor.length(); i++) {
        char label = factor.charAt(i);
        if ((summed >> Labels.number(label) & 1) != 0) {
          among.append(label);
        }
      }
      return among.toString();
    }

    private long product() {
      return labels & ~summed;
    }
  }

  /** From the best to the worst. */
  private enum Kind {
    REDUCING,
    LINKED,
    OUTER
  }

  private final Subscripts subscripts;
  private final long output;

  public PairOrder(Subscripts subscripts) {
    this.subscripts = subscripts;
    this.output = Labels.bits(subscripts.output());
  }

  /** Takes two or more factors, each of whose labels is in another or in the output. */
  public Pair next(List<String> labels) {
    long[] factors = new long[labels.size()];
    for (int i = 0; i < factors.length; i++) {
      factors[i] = Labels.bits(labels.get(i));
    }
    return firstWithLeast(
        candidates(factors),
        pair ->
            factors.length > MOST_TO_SEARCH
                ? growth(factors, pair)
                : multiplications(factors, pair));
  }

  private static Pair firstWithLeast(List<Pair> pairs, ToDoubleFunction<Pair> cost) {
    Pair best = pairs.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (Pair pair : pairs) {
      double own = cost.applyAsDouble(pair);
      if (own < least) {
        best = pair;
        least = own;
      }
    }
    return best;
  }

  private double growth(long[] factors, Pair pair) {
    return subscripts.size(pair.product())
        - subscripts.size(factors[pair.first])
        - subscripts.size(factors[pair.second]);
  }

  /** Counts those of a pair, and of the cheapest way from there to the end. */
  private double multiplications(long[] factors, Pair pair) {
    long[] rest = new long[factors.length - 1];
    for (int i = 0; i < rest.length; i++) {
      rest[i] = i == pair.first ? pair.product() : factors[i < pair.second ? i : i + 1];
    }
    double least = rest.length == 1 ? 0 : Double.POSITIVE_INFINITY;
    for (Pair next : candidates(rest)) {
      least = Math.min(least, multiplications(rest, next));
    }
    return subscripts.size(pair.labels) + least;
  }

  /** Returns the pairs of the best kind that there is. */
  private List<Pair> candidates(long[] factors) {
    long once = 0;
    long twice = 0;
    long thrice = 0;
    for (long factor : factors) {
      thrice |= twice & factor;
      twice |= once & factor;
      once |= factor;
    }
    List<Pair> pairs = new ArrayList<>();
    Kind best = Kind.OUTER;
    for (int first = 0; first < factors.length; first++) {
      for (int second = first + 1; second < factors.length; second++) {
        long a = factors[first];
        long b = factors[second];
        long summed = a & b & ~thrice & ~output;
        Kind kind = kindOf(a, b, summed);
        if (kind.compareTo(best) < 0) {
          best = kind;
          pairs.clear();
        }
        if (kind == best) {
          pairs.add(new Pair(first, second, a | b, summed));
        }
      }
    }
    return pairs;
  }

  private static Kind kindOf(long a, long b, long summed) {
    long shared = a & b;
    if (summed != 0 || shared == a || shared == b) {
      return Kind.REDUCING;
    }
    return shared != 0 ? Kind.LINKED : Kind.OUTER;
  }
}
