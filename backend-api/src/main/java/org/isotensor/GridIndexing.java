package org.isotensor;

/** Which axis of its grids {@link Backend#meshgrid} gives to each vector. */
public enum GridIndexing {
  /** Vector {@code i} runs along axis {@code i}. This is {@code "ij"}, PyTorch's default. */
  MATRIX,

  /**
   * As {@link #MATRIX}, but the first two vectors change axes, so that x runs along the rows of an
   * image and y down its columns. This is {@code "xy"}, NumPy's default.
   */
  CARTESIAN
}
