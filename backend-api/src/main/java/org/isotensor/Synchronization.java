package org.isotensor;

/** How a variable is shared between the replicas of a data-parallel step. */
public enum Synchronization {
  /** The default, which means {@link #ON_WRITE}. */
  AUTO,
  /** There is one copy, and a step of replicas refuses it. */
  NONE,
  /** All replicas read one value. Their updates are aggregated when the step ends. */
  ON_WRITE,
  /**
   * Each replica has its own value, from step to step. A read from outside a replica aggregates
   * them. Such a variable is not trainable at first.
   */
  ON_READ
}
