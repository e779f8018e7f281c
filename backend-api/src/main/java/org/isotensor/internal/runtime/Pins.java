package org.isotensor.internal.runtime;

import org.isotensor.Shape;
import org.isotensor.internal.memory.Storage;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Keeps an operation's operands alive while it runs, even if another thread closes them. */
public final class Pins implements AutoCloseable {
  private record Pin(Storage storage, @Nullable Object view, @Nullable Pin earlier) {}

  private final Core core;
  private final String op;
  private @Nullable Pin last;

  public Pins(Core core, String op) {
    this.core = core;
    this.op = op;
  }

  /** Returns the handle of a tensor that is not empty, for reading its row-major elements. */
  public Object handle(Value tensor) {
    Storage storage = tensor.pin(op);
    last = new Pin(storage, null, last);
    return storage.handle();
  }

  /** Returns a tensor that is not empty as an operand of a shape with as many elements. */
  public Operand<Object> operand(Value tensor, Shape shape) {
    Storage storage = tensor.pin(op);
    Pin earlier = last;
    last = new Pin(storage, null, earlier);
    Operand<Object> stored = new Operand<>(storage.handle(), tensor.dtype(), storage.shape());
    if (shape.equals(storage.shape())) {
      return stored;
    }
    Object view = core.engine.reshape(stored, shape);
    if (view == null) {
      return new Operand<>(storage.handle(), tensor.dtype(), shape);
    }
    last = new Pin(storage, view, earlier);
    return new Operand<>(view, tensor.dtype(), shape);
  }

  @Override
  public void close() {
    for (Pin pin = last; pin != null; pin = pin.earlier()) {
      try {
        if (pin.view() != null) {
          core.engine.release(pin.view());
        }
      } finally {
        pin.storage().release();
      }
    }
  }
}
