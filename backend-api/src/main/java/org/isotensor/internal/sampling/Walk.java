package org.isotensor.internal.sampling;

import org.jspecify.annotations.Nullable;

/**
 * Visits counts outwards from the centre of their distribution, and adds up their probabilities. A
 * search thus takes steps in proportion to the standard deviation, not to the mean.
 *
 * <p>The probability of k over that of k - 1 is {@code (base + slope * k) / k}.
 *
 * @param mass the probability of the centre
 */
record Walk(int centre, double mass, double base, double slope) {
  /** Returns the middle of the share that an unsigned word stands for. */
  static double shareOf(int word) {
    return GuideTable.share(word, 0.5);
  }

  /** Returns the count that is visited after so many steps. */
  int countAt(int steps) {
    int distance = (steps + 1) >> 1;
    int down = (steps & 1) - 1;
    // Arithmetic gives the sign, since no processor could predict a branch.
    return steps > 2 * centre ? steps : centre + (distance ^ down) - down;
  }

  /** Returns the first count at which the total exceeds u. */
  int find(double u) {
    return countAt(stepsPast(u, null));
  }

  /** Returns the total before each step that any word needs. */
  double[] totals() {
    double[] totals = new double[stepsPast(shareOf(-1), null)];
    stepsPast(shareOf(-1), totals);
    return totals;
  }

  private int stepsPast(double u, double @Nullable [] totals) {
    double lowest = centre;
    double highest = centre;
    double below = mass;
    double above = mass;
    int steps = 0;
    for (double total = mass; total <= u; steps++) {
      if (totals != null) {
        totals[steps] = total;
      }
      if ((steps & 1) == 1 && lowest > 0) {
        below *= lowest / (base + slope * lowest);
        total += below;
        lowest--;
      } else {
        highest++;
        above *= (base + slope * highest) / highest;
        total += above;
      }
    }
    return steps;
  }
}
