package org.isotensor.internal.runtime;

import org.isotensor.DType;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of an engine's kernels a call is offered to, before the host gets it. This is all
 * that reproducible mode changes.
 */
public final class Offers {
  private final Kernels<Object> first;
  private final @Nullable Kernels<Object> second;
  private final Overrides ofFloats;
  private final Overrides ofOthers;

  private Offers(
      Kernels<Object> first,
      @Nullable Kernels<Object> second,
      Overrides ofFloats,
      Overrides ofOthers) {
    this.first = first;
    this.second = second;
    this.ofFloats = ofFloats;
    this.ofOthers = ofOthers;
  }

  /** Offers every call to the engine. */
  public static Offers all(Engine<Object> engine) {
    Overrides overrides = Overrides.of(engine);
    return new Offers(engine, null, overrides, overrides);
  }

  /** Offers a call only to kernels that give the bits of the host. */
  public static Offers reproducible(Engine<Object> engine) {
    Kernels<Object> declared = engine.reproducibleKernels();
    return new Offers(
        new ExactKernels<>(engine),
        declared,
        Overrides.of(declared == null ? new Kernels<>() {} : declared),
        Overrides.of(engine));
  }

  /** Returns the kernels that may compute with this dtype. */
  public Overrides overrides(DType dtype) {
    return dtype.isFloat() ? ofFloats : ofOthers;
  }

  /** Returns null if the engine declines. */
  <R> @Nullable R make(Launch.Call<R> call) {
    R answer = call.on(first);
    return answer != null || second == null ? answer : call.on(second);
  }
}
