package org.isotensor.spi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names a function of {@link Kernels#elementwise}. Unlike {@link UnaryOp} and {@link BinaryOp}, the
 * set is open: later releases add names, so an engine returns {@code null} for any that it does not
 * know.
 */
public final class ElementFunction {
  private final String name;

  private ElementFunction(String name) {
    this.name = name;
  }

  /** Returns the function that the {@link org.isotensor.Tensor} method of this name defines. */
  public static ElementFunction of(String name) {
    return new ElementFunction(Objects.requireNonNull(name, "function: name is null"));
  }

  /** Returns the name of the {@link org.isotensor.Tensor} method, such as {@code expm1}. */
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
