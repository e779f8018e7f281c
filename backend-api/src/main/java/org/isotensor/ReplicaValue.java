package org.isotensor;

import java.util.Objects;

/**
 * One replica's own value of an {@link Synchronization#ON_READ} variable.
 *
 * @param value in the variable's dtype and shape
 * @param weight what it counts in a {@link Aggregation#MEAN}: the replica's weight in the last step
 *     that updated the variable, or 0 if only others updated it then
 */
public record ReplicaValue(Tensor value, double weight) {
  /** Refuses a weight that is negative or not finite. */
  public ReplicaValue {
    Objects.requireNonNull(value, "ReplicaValue: value is null");
    if (!(weight >= 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException(
          "ReplicaValue: weight is " + weight + ", expected a finite number, 0 or more");
    }
  }
}
