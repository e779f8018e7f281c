package org.isotensor.internal.runtime;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;

/**
 * Which of an engine's kernels a call is offered to, before the host gets it. This is all that
 * reproducible mode changes.
 *
 * @param takers asked in this order
 */
public record Offers(List<Kernels<Object>> takers, Overrides ofFloats, Overrides ofOthers) {
  /** Offers every call to the engine. */
  public static Offers all(Engine<Object> engine) {
    Overrides overrides = Overrides.of(engine);
    return new Offers(List.of(engine), overrides, overrides);
  }

  /** Offers a call only to kernels that give the bits of the host. */
  public static Offers reproducible(Engine<Object> engine) {
    Kernels<Object> exact = new ExactKernels<>(engine);
    Kernels<Object> declared = engine.reproducibleKernels();
    return declared == null
        ? new Offers(List.of(exact), Overrides.NONE, Overrides.of(engine))
        : new Offers(List.of(exact, declared), Overrides.of(declared), Overrides.of(engine));
  }

  /** Returns the kernels that may compute with this dtype. */
  public Overrides overrides(DType dtype) {
    return dtype.isFloat() ? ofFloats : ofOthers;
  }
}
