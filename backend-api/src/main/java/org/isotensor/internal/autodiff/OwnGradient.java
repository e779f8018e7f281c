package org.isotensor.internal.autodiff;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Adds to a gradient in its own memory, where nobody but the backward pass could tell. */
public final class OwnGradient {
  /** Below this size an engine's own addition is as fast, its new result included. */
  static final int FEWEST_IN_PLACE = 1 << 23;

  /** Changes the memory of one handle by the elements of another. */
  @FunctionalInterface
  public interface Addition {
    void apply(Rewrites<Object> rewrites, Object sum, Object share);
  }

  private OwnGradient() {}

  /** Adds two tensors of one shape. The result may take the memory of {@code sum}, and close it. */
  public static Tensor plus(String op, Tensor sum, Tensor share) {
    DType dtype = share.dtype();
    Shape flat = Shape.of(share.shape().size());
    Tensor inPlace =
        flat.size() < FEWEST_IN_PLACE
            ? null
            : addTo(
                op,
                sum,
                share,
                (rewrites, target, added) ->
                    rewrites.add(
                        new Operand<>(target, dtype, flat), new Operand<>(added, dtype, flat)));
    return inPlace == null ? sum.add(share) : inPlace;
  }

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
