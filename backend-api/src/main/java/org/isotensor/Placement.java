package org.isotensor;

/** Where an operation runs; see {@link Backend#placements}. */
public enum Placement {
  /** In the engine's own kernel. */
  ENGINE,
  /**
   * In Isotensor's Java kernels, which read the operands from the engine and write the result back.
   */
  HOST,
  /** As a composition of other operations, each with its own placement. */
  COMPOSED
}
