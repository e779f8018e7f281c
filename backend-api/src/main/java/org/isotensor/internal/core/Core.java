package org.isotensor.internal.core;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.HostKernels;
import org.isotensor.internal.memory.Memory;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * What the operations of one backend share: its engine, its books, and each thread's scope and
 * tape.
 */
final class Core {
  static final long MAX_ELEMENTS = Integer.MAX_VALUE;

  /** One call that is offered to the engine and, if that declines, to the host kernels. */
  @FunctionalInterface
  interface KernelCall {
    @Nullable Object on(Kernels<Object> kernels);
  }

  final CoreBackend backend;
  final String name;
  final Engine<Object> engine;
  final Capabilities capabilities;
  final Workers workers;
  final HostKernels<Object> host;
  final Memory memory;
  final ThreadStates threads = new ThreadStates();

  Core(CoreBackend backend, String name, Engine<Object> engine, int threads, long maxBytes) {
    this.backend = backend;
    this.name = name;
    this.engine = engine;
    this.capabilities = engine.capabilities();
    this.workers = new Workers(threads);
    this.host = new HostKernels<>(engine, workers);
    this.memory = Memory.open(engine, maxBytes);
  }

  /** Returns an argument that is an open tensor of this backend. */
  CoreTensor own(String op, String argument, Tensor tensor) {
    CoreTensor own = ownEvenIfClosed(op, argument, tensor);
    own.checkOpen(op, argument);
    return own;
  }

  CoreTensor ownEvenIfClosed(String op, String argument, Tensor tensor) {
    if (Checks.notNull(op, argument, tensor) instanceof CoreTensor own && own.core == this) {
      return own;
    }
    throw Checks.invalid(
        op,
        argument,
        "a tensor of another backend (" + tensor.backend().name() + ")",
        "one of this backend (" + name + "); use copyTo");
  }

  /** Refuses a result that is past a limit, before anything is allocated for it. */
  void checkResult(String op, DType dtype, Shape shape) {
    memory.checkOpen(op);
    checkDType(op, dtype);
    checkRank(op, Checks.notNull(op, "shape", shape));
    if (shape.size() > MAX_ELEMENTS) {
      throw Checks.invalid(
          op,
          "the result's shape",
          shape + " with " + shape.size() + " elements",
          "at most " + MAX_ELEMENTS);
    }
    memory.checkFits(op, bytes(dtype, shape));
  }

  void checkDType(String op, DType dtype) {
    if (!capabilities.dtypes().contains(Checks.notNull(op, "dtype", dtype))) {
      throw Checks.invalid(
          op,
          "a dtype that it needs",
          dtype,
          "one that " + name + " holds: " + capabilities.dtypes());
    }
  }

  void checkRank(String op, Shape shape) {
    if (shape.rank() > capabilities.maxRank()) {
      throw Checks.invalid(
          op,
          "the result's shape",
          shape,
          "rank " + capabilities.maxRank() + " at most, the limit of " + name);
    }
  }

  /**
   * Returns a tensor of {@code shape} whose handle, of the shape {@code stored}, comes from {@code
   * maker}; or null if that gives none. An empty tensor needs no handle.
   */
  @Nullable CoreTensor tryCreate(
      String op, DType dtype, Shape shape, Shape stored, Supplier<@Nullable Object> maker) {
    checkResult(op, dtype, shape);
    long bytes = bytes(dtype, shape);
    memory.reserve(op, bytes);
    Storage storage = null;
    try {
      Object handle = bytes == 0 ? null : maker.get();
      if (handle == null && bytes > 0) {
        return null;
      }
      storage = new Storage(memory, handle, stored, bytes);
    } finally {
      if (storage == null) {
        memory.free(null, bytes);
      }
    }
    return new CoreTensor(op, this, storage, dtype, shape, currentOwner());
  }

  CoreTensor create(
      String op, DType dtype, Shape shape, Shape stored, Supplier<@Nullable Object> maker) {
    CoreTensor result = tryCreate(op, dtype, shape, stored, maker);
    if (result == null) {
      throw new BackendException(op + ": the engine " + name + " returned no handle");
    }
    return result;
  }

  /** Returns a new tensor whose handle {@code filler} has written. */
  CoreTensor fill(String op, DType dtype, Shape shape, Consumer<Object> filler) {
    return create(op, dtype, shape, shape, () -> filledHandle(op, dtype, shape, filler));
  }

  Object filledHandle(String op, DType dtype, Shape shape, Consumer<Object> filler) {
    Object handle = Objects.requireNonNull(call(op, kernels -> engine.allocate(dtype, shape)));
    try {
      filler.accept(handle);
      return handle;
    } catch (Throwable failure) {
      engine.release(handle);
      throw failure;
    }
  }

  /** Offers a call to the engine and then to the host kernels; null if both decline. */
  @Nullable Object call(String op, KernelCall call) {
    try {
      return callOnce(call);
    } catch (OutOfMemoryError | MemoryLimitException first) {
      // Dropped tensors may hold the memory, and a heap engine's are reachable until they are
      // freed.
      memory.collect();
      try {
        return callOnce(call);
      } catch (OutOfMemoryError e) {
        throw new MemoryLimitException(
            op
                + ": "
                + name
                + " has no memory for the result ("
                + e.getMessage()
                + "); close tensors, or raise -Xmx if it needs the heap",
            e);
      }
    }
  }

  /** Runs several operations as one: only the result, which must be a new tensor, outlives it. */
  CoreTensor compose(Supplier<CoreTensor> steps) {
    try (CoreScope scope = new CoreScope(this)) {
      return scope.keepResult(steps.get());
    }
  }

  /** As {@link #compose}, for steps that no tape may record. */
  CoreTensor composeUnrecorded(Supplier<CoreTensor> steps) {
    CoreTape tape = threads.tape();
    return tape == null ? compose(steps) : tape.paused(() -> compose(steps));
  }

  /** Starts the tape's entry for a result, or returns null if no tape follows any of its inputs. */
  @Nullable Derivation derive(CoreTensor result, CoreTensor... inputs) {
    CoreTape tape = threads.tape();
    return tape == null ? null : tape.derive(result, inputs);
  }

  Owner currentOwner() {
    CoreScope scope = threads.scope();
    return scope == null ? memory.unscoped() : scope.owner;
  }

  private @Nullable Object callOnce(KernelCall call) {
    Object handle = call.on(engine);
    return handle != null ? handle : call.on(host);
  }

  static long bytes(DType dtype, Shape shape) {
    return shape.size() * dtype.byteSize();
  }
}
