package org.isotensor.internal.runtime;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;

/**
 * Which of an engine's kernels a call is offered to, before the host gets it. This is all that
 * reproducible mode changes.
 *
 * @param takers asked in this order
 * @param takesNarrow whether they get calls with a narrow dtype, as no real engine does
 */
public record Offers(
    List<Kernels<Object>> takers, Overrides ofFloats, Overrides ofOthers, boolean takesNarrow) {
  /** It belongs to the engine and not to its kernels, and so cannot be declared reproducible. */
  private static final String NARROW_LINEAR = "narrowLinear";

  /** Offers the engine every call that the SPI has. */
  public static Offers all(Engine<Object> engine) {
    Overrides overrides = Overrides.of(engine);
    return new Offers(List.of(engine), overrides, overrides, /* takesNarrow= */ false);
  }

  /** Offers every call to an engine that has no elements for the host to read. */
  public static Offers symbolic(Engine<Object> engine) {
    Overrides overrides = Overrides.of(engine);
    return new Offers(List.of(engine), overrides, overrides, /* takesNarrow= */ true);
  }

  /** Offers a call only to kernels that give the bits of the host. */
  public static Offers reproducible(Engine<Object> engine) {
    Kernels<Object> exact = new ExactKernels<>(engine);
    Kernels<Object> declared = engine.reproducibleKernels();
    return declared == null
        ? new Offers(List.of(exact), Overrides.NONE, Overrides.of(engine), /* takesNarrow= */ false)
        : new Offers(
            List.of(exact, declared),
            Overrides.of(declared).without(NARROW_LINEAR),
            Overrides.of(engine),
            /* takesNarrow= */ false);
  }

  /** Returns the kernels that may compute with this dtype. */
  public Overrides overrides(DType dtype) {
    if (!admits(dtype)) {
      return Overrides.NONE;
    }
    return dtype.isFloat() ? ofFloats : ofOthers;
  }

  /** Returns whether the engine is offered products with narrow weights. */
  public boolean hasNarrowLinear() {
    return ofFloats.has(NARROW_LINEAR);
  }

  /** Returns whether any call with this dtype is offered. */
  boolean admits(DType dtype) {
    return takesNarrow || !ElementType.of(dtype).isNarrow();
  }
}
