package org.isotensor.tck;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.tck.internal.random.Law;

/**
 * Random values read back from an engine, beside what theory expects.
 *
 * @param distribution the distribution and its parameters, such as {@code normal(1.5, 0.25)}
 * @param bins adjacent bins of equal width, the same for every engine; the outer ones also count
 *     whatever lies beyond them
 */
public record Histogram(String distribution, List<Bin> bins) {
  /** Copies the list. */
  public Histogram {
    bins = List.copyOf(bins);
  }

  static Histogram of(Law law, double[] values) {
    long[] counts = law.histogram(values);
    return new Histogram(
        law.name(),
        IntStream.range(0, counts.length)
            .mapToObj(bin -> bin(law, bin, counts[bin], values.length))
            .toList());
  }

  private static Bin bin(Law law, int bin, long count, int total) {
    double from = law.edge(bin);
    double to = law.edge(bin + 1);
    double width = to - from;
    return new Bin(from, to, count, count / (total * width), law.probability(bin) / width);
  }

  /**
   * One bar of a histogram.
   *
   * @param from its lower edge, inclusive
   * @param to its upper edge, exclusive
   * @param count how many of the engine's values it holds
   * @param density their share of all values, divided by the width
   * @param theoreticalDensity the distribution's mean density between the edges
   */
  public record Bin(
      double from, double to, long count, double density, double theoreticalDensity) {}
}
