package org.isotensor;

/** Where {@link Tensor#searchSorted} puts a value among the elements that equal it. */
public enum Side {
  /** Before the first of them. */
  LEFT,
  /** After the last of them. */
  RIGHT
}
