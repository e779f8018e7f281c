package org.isotensor.internal.facade;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Parameter;
import org.isotensor.internal.autodiff.Surroundings;
import org.isotensor.internal.host.Rewrites;
import org.isotensor.internal.ops.Update;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.transfer.Constants;
import org.jspecify.annotations.Nullable;

/** A variable: tensors for its value and gradient, which it swaps under its own lock. */
final class CoreVariable implements Parameter {
  private final Core core;
  private final Supplier<Surroundings> surroundings;
  private final Shape shape;
  private final DType dtype;
  private final @Nullable String name;

  private final Object lock = new Object();
  private @Nullable Value value;
  private @Nullable Value gradient;
  private boolean trainable;
  private boolean closed;

  CoreVariable(
      Core core,
      Supplier<Surroundings> surroundings,
      Shape shape,
      DType dtype,
      @Nullable String name) {
    this.core = core;
    this.surroundings = surroundings;
    this.shape = shape;
    this.dtype = dtype;
    this.name = name;
    this.trainable = dtype.isFloat();
  }

  @Override
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  @Override
  public Shape shape() {
    return shape;
  }

  @Override
  public DType dtype() {
    return dtype;
  }

  @Override
  public Backend backend() {
    return core.backend;
  }

  @Override
  public boolean isInitialized() {
    synchronized (lock) {
      checkOpen("isInitialized");
      return value != null;
    }
  }

  @Override
  public Tensor value() {
    Value read = surroundings.get().read(this, this::presentValue);
    core.recorders.tell(recorder -> recorder.noteRead(this, read));
    return read;
  }

  private Value presentValue() {
    synchronized (lock) {
      return initialized("value").alias("value", shape);
    }
  }

  @Override
  public void assign(Tensor newValue) {
    String op = "assign";
    synchronized (lock) {
      checkOpen(op);
      Value given = fitting(op, "value", newValue);
      if (mayChange()) {
        replace(op, given);
      }
    }
  }

  @Override
  public void assignAdd(Tensor delta) {
    update("assignAdd", old -> Update.assignAdd(old, delta));
  }

  @Override
  public void assignSlice(int axis, long start, Tensor values) {
    update("assignSlice", old -> Update.assignSlice(old, axis, start, values));
  }

  @Override
  public void scatterAdd(Tensor indices, Tensor updates, int axis) {
    update("scatterAdd", old -> Update.scatterAdd(old, indices, updates, axis));
  }

  @Override
  public boolean isTrainable() {
    synchronized (lock) {
      return trainable;
    }
  }

  @Override
  public void setTrainable(boolean trainable) {
    synchronized (lock) {
      checkOpen("setTrainable");
      if (trainable && !dtype.isFloat()) {
        throw Checks.invalid("setTrainable", "the dtype of " + this, dtype, "a float dtype");
      }
      this.trainable = trainable;
      if (!trainable) {
        resetGradient();
      }
    }
  }

  @Override
  public Tensor gradient() {
    String op = "gradient";
    synchronized (lock) {
      checkTrainable(op);
      Value sum =
          gradient == null ? Constants.zeros(core, op, dtype, shape) : gradient.alias(op, shape);
      core.recorders.tell(recorder -> recorder.noteGradient(sum));
      return sum;
    }
  }

  @Override
  public void accumulateGradient(Tensor addend) {
    String op = "accumulateGradient";
    synchronized (lock) {
      checkTrainable(op);
      Value added = fitting(op, "gradient", addend);
      Value earlier = gradient;
      if (!mayChange()) {
        return;
      }
      if (earlier == null) {
        gradient = Views.retainSettled(added, op);
        return;
      }
      try (Value sum = Composition.unrecorded(core, op, () -> earlier.add(added))) {
        gradient = Views.retainSettled(sum, op);
      }
      earlier.close();
    }
  }

  @Override
  public void resetGradient() {
    synchronized (lock) {
      checkOpen("resetGradient");
      if (mayChange()) {
        discard(gradient);
        gradient = null;
      }
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      closed = true;
      trainable = false;
      discard(value);
      discard(gradient);
    }
  }

  @Override
  public String toString() {
    return "variable "
        + (name == null ? "" : "\"" + name + "\" ")
        + "("
        + dtype
        + " "
        + shape
        + ")";
  }

  @Override
  public long gradientBytes() {
    synchronized (lock) {
      return gradient == null ? 0 : Core.bytes(dtype, shape);
    }
  }

  @Override
  public void checkOpen(String op) {
    core.memory.checkOpen(op);
    synchronized (lock) {
      if (closed) {
        throw new IllegalStateException(op + ": " + this + " is closed");
      }
    }
  }

  private void update(String op, Function<Value, Update> checks) {
    synchronized (lock) {
      Value old = initialized(op);
      Update update = checks.apply(old);
      if (mayChange() && shape.size() > 0 && !rewrite(op, old, update.inPlace())) {
        try (Value changed = Composition.unrecorded(core, op, () -> update.copy().apply(old))) {
          replace(op, changed);
        }
      }
    }
  }

  /** Returns false, with nothing changed, if the value cannot be updated in place. */
  private boolean rewrite(String op, Value old, Update.@Nullable InPlace inPlace) {
    if (inPlace == null) {
      return false;
    }
    try (Pins pins = new Pins(core, op)) {
      Consumer<Object> call = inPlace.bind(pins, new Rewrites<>(core.engine, core.workers));
      Value sole = old.takeForRewriting(op);
      if (sole == null) {
        return false;
      }
      value = sole;
      call.accept(pins.handle(sole));
      return true;
    }
  }

  private void replace(String op, Value newValue) {
    Value held = hold(op, newValue);
    discard(value);
    value = held;
  }

  private Value initialized(String op) {
    checkOpen(op);
    if (value == null) {
      throw new IllegalStateException(
          op + ": " + this + " is not initialized; initialize, restore or assign it first");
    }
    return value;
  }

  /** A recomputation does not repeat the changes of its first run. */
  private boolean mayChange() {
    return surroundings.get().admitsChangeOf(this);
  }

  private void checkTrainable(String op) {
    checkOpen(op);
    if (!trainable) {
      throw new IllegalStateException(op + ": " + this + " is not trainable");
    }
  }

  private Value fitting(String op, String argument, Tensor tensor) {
    Value own = core.own(op, argument, tensor);
    if (own.dtype() != dtype || !own.shape().equals(shape)) {
      throw Checks.invalid(
          op, argument, own.dtype() + " " + own.shape(), "the dtype and shape of " + this);
    }
    return own;
  }

  /** Shares the value's storage, unless the engine keeps variables in other memory. */
  private Value hold(String op, Value tensor) {
    try (Pins pins = new Pins(core, op)) {
      Object copy =
          shape.size() == 0 ? null : core.engine.variable(pins.operand(tensor, tensor.stored));
      if (copy == null) {
        return Views.retainSettled(tensor, op);
      }
      Reservation room;
      try {
        room = new Reservation(core, op, dtype, shape);
      } catch (RuntimeException refused) {
        core.engine.release(copy);
        throw refused;
      }
      room.hold(copy);
      return room.take(tensor.stored, core.memory.unscoped());
    }
  }

  private static void discard(@Nullable Value tensor) {
    if (tensor != null) {
      tensor.close();
    }
  }
}
