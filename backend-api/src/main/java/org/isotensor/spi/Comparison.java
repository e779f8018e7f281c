package org.isotensor.spi;

/**
 * The tests of {@link Kernels#compare}. {@link #EQ} and {@link #NE} take any dtype, the rest floats
 * and integers. NaN fails every test but {@link #NE}.
 *
 * <p>This list is closed, so it is safe to switch over.
 */
public enum Comparison {
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE
}
