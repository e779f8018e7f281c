package org.isotensor.internal.autodiff;

import org.isotensor.Tensor;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.jspecify.annotations.Nullable;

/** Adds to a gradient in its own memory, where nobody but the backward pass could tell. */
public final class OwnGradient {
  /** Changes the memory of one handle by the elements of another. */
  @FunctionalInterface
  public interface Addition {
    void apply(Rewrites<Object> rewrites, Object sum, Object share);
  }

  private OwnGradient() {}

  /**
   * Closes {@code sum} and returns the new sum, in the current scope. Changes nothing and returns
   * null if an outer tape must hear of the addition, or if the memory is not the caller's to
   * change.
   */
  public static @Nullable Tensor addTo(String op, Tensor sum, Tensor share, Addition addition) {
    Core core = Value.of(sum).core;
    if (core.recorders.areListening()) {
      return null;
    }
    try (Pins pins = new Pins(core, op)) {
      Object added = pins.handle(Value.of(share));
      try (Value sole = Value.of(sum).takeForRewriting(op)) {
        if (sole == null) {
          return null;
        }
        addition.apply(new Rewrites<>(core.engine, core.workers), pins.handle(sole), added);
        return sole.alias(op, sole.shape());
      }
    }
  }
}
