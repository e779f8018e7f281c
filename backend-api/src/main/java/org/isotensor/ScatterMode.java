package org.isotensor;

/**
 * How {@link Tensor#scatter} and {@link Tensor#scatterAt} combine an element with its updates. The
 * element comes first, and the updates follow in row-major order. More modes may be added.
 */
public enum ScatterMode {
  /** Keeps the last update, which alone gets a gradient. */
  REPLACE,

  /** Adds floats or integers. */
  ADD,

  /** Multiplies floats or integers. The gradient of each factor is the product of the others. */
  MULTIPLY,

  /** Keeps the largest, or NaN if there is one. Ties share the gradient equally. */
  MAX,

  /** Keeps the smallest, or NaN if there is one. Ties share the gradient equally. */
  MIN
}
