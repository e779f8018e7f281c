package org.isotensor.internal.runtime;

import java.util.concurrent.atomic.AtomicReference;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;
import org.jspecify.annotations.Nullable;

/**
 * A number that stands as an operand. The host reads it as it is; only an engine needs a handle.
 */
public final class ScalarOperand extends Deferred {
  /** Broadcasting gives a scalar the shape [1], so it is stored that way to spare a reshape. */
  private static final Shape ONE_ELEMENT = Shape.of(1);

  private final Core core;
  private final DType dtype;
  private final Number element;
  private final AtomicReference<@Nullable Storage> settled = new AtomicReference<>();

  private ScalarOperand(Core core, DType dtype, Number element) {
    this.core = core;
    this.dtype = dtype;
    this.element = element;
  }

  /** Returns a scalar with the backend and dtype of {@code x}, in the current scope. */
  public static Value like(String op, Value x, Number value) {
    return of(op, x, x.dtype(), value);
  }

  /** As {@link #like}, but a float32 beside 16-bit floats, in which 0.999 would be 1. */
  public static Value inArithmeticWith(String op, Value x, Number value) {
    return of(op, x, x.dtype().isFloat() ? ElementType.computedIn(x.dtype()) : x.dtype(), value);
  }

  private static Value of(String op, Value x, DType dtype, Number value) {
    Number element = ElementType.of(dtype).element(op, value);
    Storage shared = new Storage(new ScalarOperand(x.core, dtype, element), null, ONE_ELEMENT, 0);
    return x.core.values.create(op, x.core, shared, dtype, Shapes.SCALAR, x.core.currentOwner());
  }

  @Override
  Object scalar() {
    return PrimitiveArrays.of(dtype, element);
  }

  @Override
  Storage pinSettled(String op) {
    Storage storage = settled.get();
    if (storage == null) {
      try (Reservation room = new Reservation(core, op, dtype, Shapes.SCALAR)) {
        Launch launch = new Launch(core, op, dtype, Shapes.SCALAR, ONE_ELEMENT);
        room.hold(
            launch
                .answer(pins -> kernels -> kernels.constant(dtype, ONE_ELEMENT, element))
                .handles());
        storage = room.takeStorage(ONE_ELEMENT);
      }
      if (!settled.compareAndSet(null, storage)) {
        return storage;
      }
    }
    storage.retain();
    return storage;
  }

  @Override
  public void free(@Nullable Object noHandle, long noBytes) {
    Storage storage = settled.get();
    if (storage != null) {
      storage.release();
    }
  }
}
