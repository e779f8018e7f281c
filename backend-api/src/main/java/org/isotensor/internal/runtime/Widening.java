package org.isotensor.internal.runtime;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a narrow tensor, seen in a wider dtype. It holds only the narrow ones, and so
 * does a tape that saves it. A call that only the host gets widens them as it reads; any other gets
 * a copy that lasts as long as the call.
 */
public final class Widening extends Deferred {
  private final Core core;
  private final Narrow narrow;
  private final Shape shape;
  private final DType wide;

  private Widening(Core core, Narrow narrow, Shape shape, DType wide) {
    this.core = core;
    this.narrow = narrow;
    this.shape = shape;
    this.wide = wide;
  }

  /** Returns {@code x} in a dtype that holds all its values, in the current scope, unrecorded. */
  public static Value of(String op, Value x, DType wide) {
    Widening books = new Widening(x.core, new Narrow(x.pin(op), x.dtype()), x.shape(), wide);
    Storage shared = new Storage(books, null, x.stored, 0);
    return x.core.values.create(op, x.core, shared, wide, x.shape(), x.core.currentOwner());
  }

  @Override
  Narrow narrow() {
    return narrow;
  }

  @Override
  Storage pinSettled(String op) {
    narrow.storage().retain();
    try (Value x =
            core.values.create(
                op, core, narrow.storage(), narrow.dtype(), shape, core.currentOwner());
        Value copy =
            new Launch(core, op, wide, shape, x.stored)
                .elementwise(x)
                .run(x, x.stored, (kernels, in) -> kernels.cast(in, wide))) {
      return copy.pin(op);
    }
  }

  @Override
  public void free(@Nullable Object noHandle, long noBytes) {
    narrow.storage().release();
  }
}
