package org.isotensor.cli;

import java.util.Optional;

/**
 * How far one engine's result lies from the right one.
 *
 * @param largest the largest difference from the true answer rounded to its dtype; infinite for a
 *     wrong shape or a stray NaN
 * @param violation the first element that is further off than the spec allows
 */
record Deviation(double largest, Optional<String> violation) {
  boolean withinBound() {
    return violation.isEmpty();
  }
}
