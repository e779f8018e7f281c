package org.isotensor.random;

/** Whether an entry that has been chosen can be chosen again. */
public enum Replacement {
  /** Each choice is among all entries. */
  WITH,
  /** Each choice is among the entries that are left. */
  WITHOUT
}
