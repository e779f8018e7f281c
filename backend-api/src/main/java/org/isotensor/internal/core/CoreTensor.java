package org.isotensor.internal.core;

import java.lang.ref.Reference;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Lease;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/** A tensor: one lease on a storage, and the shape it is seen under. */
final class CoreTensor extends FluentTensor {
  final Core core;
  final Lease lease;

  /** The shape of the engine's handle, under which an element-wise kernel needs no reshape. */
  final Shape stored;

  private final DType dtype;
  private final Shape shape;

  /** Takes over the caller's reference to {@code storage}. */
  CoreTensor(String op, Core core, Storage storage, DType dtype, Shape shape, Owner owner) {
    this.core = core;
    this.dtype = dtype;
    this.shape = shape;
    this.stored = storage.shape();
    this.lease = core.memory.lease(op, this, storage, owner);
  }

  @Override
  CoreTensor self() {
    return this;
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

  void checkOpen(String op) {
    checkOpen(op, "the tensor");
  }

  void checkOpen(String op, String argument) {
    if (lease.isEnded()) {
      throw closed(op, argument);
    }
  }

  /** Returns the storage with a reference that the caller must release. */
  Storage pin(String op) {
    try {
      Storage storage = lease.pin();
      if (storage == null) {
        throw closed(op, "the tensor");
      }
      return storage;
    } finally {
      // Or a collection could find this tensor dropped, and free it, just before the pin.
      Reference.reachabilityFence(this);
    }
  }

  /** Returns a new tensor on the same storage, in the current scope, that no tape follows. */
  CoreTensor alias(String op, Shape seenAs) {
    return new CoreTensor(op, core, pin(op), dtype, seenAs, core.currentOwner());
  }

  /** As {@link #alias}, in no scope: for variables and tapes to hold. */
  CoreTensor retain(String op) {
    return new CoreTensor(op, core, pin(op), dtype, shape, core.memory.unscoped());
  }

  @Override
  public <H, R extends @Nullable Object> R withHandle(
      Class<H> handleType, Function<? super H, ? extends R> callback) {
    String op = "withHandle";
    checkOpen(op);
    Checks.notNull(op, "handleType", handleType);
    Checks.notNull(op, "callback", callback);
    if (shape.size() == 0) {
      throw Checks.invalid(
          op, "the tensor's shape", shape, "elements: an empty tensor has no handle");
    }
    try (Pins pins = new Pins(core, op)) {
      Object handle = pins.operand(this, shape).handle();
      if (!handleType.isInstance(handle)) {
        throw Checks.invalid(
            op, "the tensor's backend", core.name, "one whose handles are " + handleType.getName());
      }
      return callback.apply(handleType.cast(handle));
    }
  }

  @Override
  public void close() {
    core.memory.end(lease);
  }

  @Override
  public String toString() {
    return TensorText.of(this);
  }

  private IllegalStateException closed(String op, String argument) {
    core.memory.checkOpen(op);
    return new IllegalStateException(
        op
            + ": "
            + argument
            + " ("
            + dtype
            + " "
            + shape
            + ") is closed, by close() or at the end of its scope");
  }
}
