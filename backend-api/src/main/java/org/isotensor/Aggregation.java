package org.isotensor;

/**
 * How the replicas' updates or values of a variable become one; {@link Synchronization} says when.
 * It has no bearing on gradients.
 */
public enum Aggregation {
  /**
   * The default: they do not. A replica may not update an {@code ON_WRITE} variable, and an {@code
   * ON_READ} variable that a replica has updated can be read only inside replicas.
   */
  NONE,
  /** Their sum. It needs a float or integer dtype. */
  SUM,
  /** Their mean, in which each counts by its replica's weight. It needs a float dtype. */
  MEAN,
  /** That of replica 0. */
  ONLY_FIRST_REPLICA
}
