package org.isotensor.spi;

/**
 * The functions of {@link Kernels#unary}, each defined by the {@link org.isotensor.Tensor} method
 * of its name. {@link #NOT} takes {@code BOOL}; {@link #NEG}, {@link #ABS}, {@link #SIGN} and
 * {@link #SQUARE} take floats and integers; the rest take floats.
 *
 * <p>This list is closed, so it is safe to switch over: later functions arrive through {@link
 * Kernels#elementwise}.
 */
public enum UnaryOp {
  NOT,
  NEG,
  ABS,
  SIGN,
  SQUARE,
  SQRT,
  EXP,
  LOG,
  LOG10,
  LOG1P,
  FLOOR,
  CEIL,
  ROUND,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  SINH,
  COSH,
  TANH,
  ERF,
  SIGMOID,
  SOFTPLUS,
  RELU
}
