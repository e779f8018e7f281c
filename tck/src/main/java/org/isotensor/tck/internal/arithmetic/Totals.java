package org.isotensor.tck.internal.arithmetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The totals of products a·b in docs/layers/normalization.md. Those of plain terms are the same
 * with 1 for b.
 */
record Totals(Plain a, Plain b) {
  private static final int CHAIN = 32;
  private static final int WIDEST = 4096;

  static Totals of(Plain terms) {
    return new Totals(terms, terms.filled(1));
  }

  /** Returns the total of one set, {@code [entries, length]}. */
  double ofSet() {
    int entries = a.dim(0);
    int length = a.dim(1);
    double total = 0;
    for (Span piece : cut(new Span(0, length), WIDEST)) {
      for (Span some : cut(new Span(0, entries), CHAIN)) {
        List<Span> pieces =
            IntStream.range(some.start(), some.end())
                .mapToObj(entry -> new Span(entry * length + piece.start(), piece.count()))
                .toList();
        total += Sums.sum(a.dtype(), chain(pieces));
      }
    }
    return total;
  }

  /** Returns the total of each channel of {@code [n, channels, plane]}, in sets of this length. */
  double[] ofChannels(int length) {
    int k = Math.max(1, 1024 / length);
    int block = k * Math.max(1, 32768 / (k * length));
    int setsInSection = block * (int) Math.ceil(a.size() / (64.0 * block * length));
    double[] totals = new double[a.dim(1)];
    for (Span section : cut(new Span(0, a.size()), setsInSection * length)) {
      double[] own =
          ofSection(
              cut(section, k * length).stream()
                  .flatMap(sets -> cut(sets, WIDEST).stream())
                  .toList());
      Arrays.setAll(totals, channel -> totals[channel] + own[channel]);
    }
    return totals;
  }

  private double[] ofSection(List<Span> pieces) {
    int plane = a.dim(2);
    double[] totals = new double[a.dim(1)];
    for (int first = 0, end; first < pieces.size(); first = end) {
      Span head = pieces.get(first);
      end = first + 1;
      while (end < Math.min(pieces.size(), first + CHAIN) && liesOver(head, pieces.get(end))) {
        end++;
      }
      double[] chain = chain(pieces.subList(first, end));
      for (int from = 0, to; from < chain.length; from = to) {
        int at = head.start() + from;
        to = Math.min(chain.length, from + plane - at % plane);
        totals[at / plane % totals.length] +=
            Sums.sum(a.dtype(), Arrays.copyOfRange(chain, from, to));
      }
    }
    return totals;
  }

  private boolean liesOver(Span one, Span other) {
    return one.count() == other.count()
        && (other.start() - one.start()) % (a.dim(1) * a.dim(2)) == 0;
  }

  private double[] chain(List<Span> pieces) {
    int first = pieces.get(0).start();
    double[] chain = new double[pieces.get(0).count()];
    Arrays.setAll(chain, i -> Functions.round(a.dtype(), a.at(first + i) * b.at(first + i)));
    for (Span piece : pieces.subList(1, pieces.size())) {
      int start = piece.start();
      Arrays.setAll(
          chain, i -> Functions.fma(a.dtype(), a.at(start + i), b.at(start + i), chain[i]));
    }
    return chain;
  }

  private static List<Span> cut(Span whole, int width) {
    List<Span> parts = new ArrayList<>();
    for (int start = whole.start(); start < whole.end(); start += width) {
      parts.add(new Span(start, Math.min(width, whole.end() - start)));
    }
    return parts;
  }
}
