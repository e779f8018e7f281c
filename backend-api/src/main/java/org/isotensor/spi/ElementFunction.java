package org.isotensor.spi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names a function of {@link Kernels#elementwise}. Unlike {@link UnaryOp} and {@link BinaryOp}, the
 * set is open: later releases add names, so an engine returns {@code null} for any that it does not
 * know.
 *
 * <p>Two kinds of function need more than their name:
 *
 * <ul>
 *   <li>Numbers follow the tensors, each as an operand of one element: the alpha of {@code elu},
 *       the slope of {@code leakyRelu}, the bounds of {@code clip}, of which the lower is below the
 *       upper, and the order of {@code polygamma}, which is a derivative of {@code digamma}.
 *   <li>A name that ends in {@code Gradient} gives the gradient of an activation's input. Its
 *       operands are the gradient of the result, then the input, and then the activation's numbers.
 *       {@code reluGradient}, {@code sigmoidGradient} and {@code tanhGradient} get the result in
 *       place of the input. Both tensors have the shape of the result.
 * </ul>
 */
public final class ElementFunction {
  private final String name;

  private ElementFunction(String name) {
    this.name = name;
  }

  /** Returns the function of this name. */
  public static ElementFunction of(String name) {
    return new ElementFunction(Objects.requireNonNull(name, "function: name is null"));
  }

  /**
   * Returns the name of the {@link org.isotensor.Tensor} method, such as {@code expm1}, or that of
   * its gradient, such as {@code geluGradient}.
   */
  public String name() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ElementFunction function && name.equals(function.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
