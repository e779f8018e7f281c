package org.isotensor.internal.core;

import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/** A variable: tensors for its value and gradient, which it swaps under its own lock. */
final class CoreVariable implements Variable {
  private final Core core;
  private final Shape shape;
  private final DType dtype;
  private final @Nullable String name;

  private final Object lock = new Object();
  private @Nullable CoreTensor value;
  private @Nullable CoreTensor gradient;
  private boolean trainable;
  private boolean closed;

  CoreVariable(Core core, Shape shape, DType dtype, @Nullable String name) {
    this.core = core;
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
    CoreTensor read;
    synchronized (lock) {
      checkOpen("value");
      if (value == null) {
        throw new IllegalStateException(
            "value: " + this + " is not initialized; initialize, restore or assign it first");
      }
      read = value.alias("value", shape);
    }
    CoreTape tape = core.threads.tape();
    if (tape != null) {
      tape.noteRead(this, read);
    }
    return read;
  }

  @Override
  public void assign(Tensor newValue) {
    String op = "assign";
    synchronized (lock) {
      checkOpen(op);
      CoreTensor held = hold(op, fitting(op, "value", newValue));
      discard(value);
      value = held;
    }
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
      return gradient == null ? Constants.zeros(core, op, dtype, shape) : gradient.alias(op, shape);
    }
  }

  @Override
  public void accumulateGradient(Tensor addend) {
    String op = "accumulateGradient";
    synchronized (lock) {
      checkTrainable(op);
      CoreTensor added = fitting(op, "gradient", addend);
      CoreTensor earlier = gradient;
      if (earlier == null) {
        gradient = added.retain(op);
        return;
      }
      try (CoreTensor sum = core.composeUnrecorded(() -> earlier.add(added))) {
        gradient = sum.retain(op);
      }
      earlier.close();
    }
  }

  @Override
  public void resetGradient() {
    synchronized (lock) {
      checkOpen("resetGradient");
      discard(gradient);
      gradient = null;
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

  long gradientBytes() {
    synchronized (lock) {
      return gradient == null ? 0 : Core.bytes(dtype, shape);
    }
  }

  void checkOpen(String op) {
    core.memory.checkOpen(op);
    synchronized (lock) {
      if (closed) {
        throw new IllegalStateException(op + ": " + this + " is closed");
      }
    }
  }

  private void checkTrainable(String op) {
    checkOpen(op);
    if (!trainable) {
      throw new IllegalStateException(op + ": " + this + " is not trainable");
    }
  }

  private CoreTensor fitting(String op, String argument, Tensor tensor) {
    CoreTensor own = core.own(op, argument, tensor);
    if (own.dtype() != dtype || !own.shape().equals(shape)) {
      throw Checks.invalid(
          op, argument, own.dtype() + " " + own.shape(), "the dtype and shape of " + this);
    }
    return own;
  }

  /** Shares the value's storage, unless the engine keeps variables in other memory. */
  private CoreTensor hold(String op, CoreTensor tensor) {
    try (Pins pins = new Pins(core, op)) {
      Object copy =
          shape.size() == 0 ? null : core.engine.variable(pins.operand(tensor, tensor.stored));
      if (copy == null) {
        return tensor.retain(op);
      }
      long bytes = Core.bytes(dtype, shape);
      try {
        core.memory.reserve(op, bytes);
      } catch (RuntimeException refused) {
        core.engine.release(copy);
        throw refused;
      }
      Storage storage = new Storage(core.memory, copy, tensor.stored, bytes);
      return new CoreTensor(op, core, storage, dtype, shape, core.memory.unscoped());
    }
  }

  private static void discard(@Nullable CoreTensor tensor) {
    if (tensor != null) {
      tensor.close();
    }
  }
}
