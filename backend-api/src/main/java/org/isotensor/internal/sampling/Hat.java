package org.isotensor.internal.sampling;

/**
 * Hörmann's transformed rejection, with one set of constants for all Poisson and binomial counts
 * whose standard deviation is above 32. {@code CountLawTest} shows that they bound the
 * probabilities.
 *
 * @param lastUnderFloor the greatest word whose height is under the floor
 */
record Hat(double centre, double a, double b, double height, long lastUnderFloor) {
  /** The floor holds only this far inside the ends of the uniform's range. */
  private static final double EDGE = 0.07;

  static Hat over(CountLaw.Bell law) {
    double deviation = Math.sqrt(law.variance());
    double b = 2.53 * deviation;
    double floor = 0.92 - 2.4 / deviation;
    return new Hat(
        law.mean() + 0.5, 0.0248 * b, b, 1.13 + 2 / deviation, (long) (floor * 0x1p32 - 0.5));
  }

  double candidate(double u) {
    return Math.floor((2 * a / toEdge(u) + b) * (u - 0.5) + centre);
  }

  /** The same for an array, in a loop that is vectorized. */
  void candidates(double[] us, double[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = candidate(us[i]);
    }
  }

  /** Returns 0 if a word accepts the candidate whatever its probability. */
  int oneIfAboveFloor(double u, int word) {
    return (int) ((lastUnderFloor - Integer.toUnsignedLong(word)) >>> 63)
        | oneIfNegative(toEdge(u) - EDGE);
  }

  /** Lists the positions at which that is 1, and returns their number. */
  int listAboveFloor(double[] us, int[] words, int count, int[] positions) {
    int listed = 0;
    for (int i = 0; i < count; i++) {
      positions[listed] = i;
      listed += oneIfAboveFloor(us[i], words[i]);
    }
    return listed;
  }

  /** Reads the sign of a difference, since no processor could predict a branch on it. */
  static int oneIfNegative(double difference) {
    return (int) (Double.doubleToRawLongBits(difference) >>> 63);
  }

  /** Returns a bound on the probability of the candidate. */
  double at(double u) {
    double toEdge = toEdge(u);
    return height / (a / (toEdge * toEdge) + b);
  }

  private static double toEdge(double u) {
    return 0.5 - Math.abs(u - 0.5);
  }
}
