package org.isotensor.tck.internal.random;

import static java.util.stream.Collectors.toMap;

import java.util.Map;

/** The statistics of a sample and a digest of its values, as {@code samplers.tsv} freezes them. */
record Fingerprint(double mean, double variance, String digest) {
  static Fingerprint of(double[] values) {
    Summary.Moments moments = Summary.Moments.of(values);
    return new Fingerprint(
        moments.mean(), moments.variance(), Summary.digestOf(values).substring(0, 32));
  }

  /** Returns the known answers by their labels. */
  static Map<String, Fingerprint> known() {
    return KnownAnswers.linesOf("samplers.tsv")
        .map(line -> line.split("\t", -1))
        .collect(
            toMap(
                cells -> cells[0],
                cells ->
                    new Fingerprint(
                        Double.parseDouble(cells[1]), Double.parseDouble(cells[2]), cells[3])));
  }
}
