package org.isotensor.spi;

/**
 * The functions of {@link Kernels#binary}, each defined by the {@link org.isotensor.Tensor} method
 * of its name. {@link #AND} and {@link #OR} take {@code BOOL}; {@link #DIV} takes floats; the rest
 * take floats and integers. An integer divisor is never 0 or -1, and an integer exponent never
 * negative.
 *
 * <p>This list is closed, so it is safe to switch over: later functions arrive through {@link
 * Kernels#elementwise}.
 */
public enum BinaryOp {
  ADD,
  SUB,
  MUL,
  DIV,
  FLOOR_DIV,
  MOD,
  POW,
  MAXIMUM,
  MINIMUM,
  AND,
  OR
}
