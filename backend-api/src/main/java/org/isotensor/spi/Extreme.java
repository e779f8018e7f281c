package org.isotensor.spi;

/** Which end of the order an operation wants. */
public enum Extreme {
  MAX,
  MIN
}
