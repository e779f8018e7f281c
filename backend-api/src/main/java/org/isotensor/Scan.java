package org.isotensor;

/** Which elements of an axis make up each entry of a running sum or product. */
public enum Scan {
  /** Those from the first up to the entry's own. */
  INCLUSIVE,
  /** Those before the entry's own, so that the first entry has none. */
  EXCLUSIVE,
  /** Those from the last down to the entry's own. */
  REVERSED,
  /** Those after the entry's own, so that the last entry has none. */
  REVERSED_EXCLUSIVE
}
