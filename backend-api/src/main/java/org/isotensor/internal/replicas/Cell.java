package org.isotensor.internal.replicas;

import java.util.function.Consumer;
import org.isotensor.Variable;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.jspecify.annotations.Nullable;

/** Holds a value that is replaced, or updated in place. Its owner keeps other threads out. */
public final class Cell implements AutoCloseable {
  private Value value;

  /** Takes ownership of a tensor that is in no scope. */
  public Cell(Value value) {
    this.value = value;
  }

  /** Shares a tensor's storage, unless the engine keeps variables in other memory. */
  public static Cell holding(String op, Value tensor) {
    return new Cell(hold(op, tensor));
  }

  public static IllegalStateException uninitialized(String op, Variable variable) {
    return new IllegalStateException(
        op + ": " + variable + " is not initialized; initialize, restore or assign it first");
  }

  /** Returns the value, which is open until the next change. */
  public Value value() {
    return value;
  }

  public void apply(String op, Update update) {
    Value old = value;
    if (old.shape().size() > 0 && !rewrite(op, update.inPlace())) {
      try (Value changed = Composition.unrecorded(old.core, op, () -> update.copy().apply(old))) {
        value = hold(op, changed);
      }
      old.close();
    }
  }

  @Override
  public void close() {
    value.close();
  }

  /** Returns false, with nothing changed, if the value cannot be updated in place. */
  private boolean rewrite(String op, Update.@Nullable InPlace inPlace) {
    if (inPlace == null) {
      return false;
    }
    Core core = value.core;
    try (Pins pins = new Pins(core, op)) {
      Consumer<Object> call = inPlace.bind(pins, new Rewrites<>(core.engine, core.workers));
      Value sole = value.takeForRewriting(op);
      if (sole == null) {
        return false;
      }
      value = sole;
      call.accept(pins.handle(sole));
      return true;
    }
  }

  private static Value hold(String op, Value tensor) {
    Core core = tensor.core;
    try (Pins pins = new Pins(core, op)) {
      Object copy =
          tensor.shape().size() == 0
              ? null
              : core.engine.variable(pins.operand(tensor, tensor.stored));
      if (copy == null) {
        return Views.retainSettled(tensor, op);
      }
      Reservation room;
      try {
        room = new Reservation(core, op, tensor.dtype(), tensor.shape());
      } catch (RuntimeException refused) {
        core.engine.release(copy);
        throw refused;
      }
      room.hold(copy);
      return room.take(tensor.stored, core.memory.unscoped());
    }
  }
}
