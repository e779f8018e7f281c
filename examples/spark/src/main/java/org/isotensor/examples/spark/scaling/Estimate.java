package org.isotensor.examples.spark.scaling;

import java.util.Locale;

/**
 * Carries the measurements over to larger models and to a network.
 *
 * @param fixed the seconds that Spark adds to any step
 * @param perByte those that it adds for each byte of weights, on loopback
 * @param linkBytes what crosses one link for each byte of weights
 * @param perToken the seconds that one worker computes for each parameter and token
 */
record Estimate(double fixed, double perByte, double linkBytes, double perToken) {
  /** Assumed: 10 Gbit/s, for each worker and for the driver. */
  private static final double LINK_BYTES_PER_SECOND = 1.25e9;

  private static final long SMALL_BATCH = 65_536;
  private static final long LARGE_BATCH = 1_048_576;

  /** Lays a line through the costs of two models. */
  static Estimate fit(Exchange small, Exchange large, double perToken) {
    double perByte = (large.cost() - small.cost()) / (large.weightBytes() - small.weightBytes());
    return new Estimate(
        small.cost() - perByte * small.weightBytes(),
        perByte,
        large.bytesOverOneLink() / large.weightBytes(),
        perToken);
  }

  double exchangeSeconds(long parameters) {
    return fixed + (perByte + linkBytes / LINK_BYTES_PER_SECOND) * Float.BYTES * parameters;
  }

  /** Returns the tokens that a worker computes in the time of the exchange. */
  double breakEvenTokens(long parameters) {
    return exchangeSeconds(parameters) / (perToken * parameters);
  }

  String report() {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            """
            Fitted: f = %.0f ms, c = %.1f ms per MB, b = %.2f, t = %.0f ps. Assumed: n = %.2f GB/s.

            | parameters | exchange (estimate) | tokens that a worker computes in that time | workers, for a batch of %,d tokens | of %,d tokens |
            |--:|--:|--:|--:|--:|
            """,
            fixed * 1e3,
            perByte * 1e9,
            linkBytes,
            perToken * 1e12,
            LINK_BYTES_PER_SECOND / 1e9,
            SMALL_BATCH,
            LARGE_BATCH));
    for (long parameters = 100_000; parameters <= 1_000_000_000; parameters *= 10) {
      double tokens = breakEvenTokens(parameters);
      text.append(
          String.format(
              Locale.ROOT,
              "| %,d | %.2f s | %,.0f | %,.0f | %,.0f |\n",
              parameters,
              exchangeSeconds(parameters),
              tokens,
              SMALL_BATCH / tokens,
              LARGE_BATCH / tokens));
    }
    return text.toString();
  }
}
