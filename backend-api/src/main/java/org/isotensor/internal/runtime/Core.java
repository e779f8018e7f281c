package org.isotensor.internal.runtime;

import java.util.List;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.HostKernels;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.memory.Memory;
import org.isotensor.internal.memory.Owner;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.Checks;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.jspecify.annotations.Nullable;

/** What the operations of one backend share: its engine, its books, and each thread's state. */
public final class Core {
  private static final long MAX_ELEMENTS = Integer.MAX_VALUE;

  /** A generous estimate of the heap that a tensor takes, apart from its elements. */
  private static final long HEAP_PER_TENSOR = 512;

  /** A backend of ours, as opposed to a user's wrapper around one. */
  public interface Holder {
    Core core();

    /** Returns the options that it was opened with. */
    BackendOptions options();
  }

  /** A tensor that has no elements, and only stands for one while a function is traced. */
  public interface StandIn {
    /** Returns the error for an operation of a backend that was given this. */
    RuntimeException refusal(String op);
  }

  public final Backend backend;
  public final String name;
  public final Engine<Object> engine;
  public final Capabilities capabilities;
  public final Offers offers;
  public final Workers workers;
  public final HostKernels<Object> host;
  public final ViewKernels<Object> hostOnViews;
  public final Memory memory;
  public final Recorders recorders = new Recorders();
  final ScopeStack scopes = new ScopeStack();
  final Value.Factory values;

  public Core(
      Backend backend,
      String name,
      Engine<Object> engine,
      Offers offers,
      int threads,
      long maxBytes,
      Value.Factory values) {
    this.backend = backend;
    this.name = name;
    this.engine = engine;
    this.capabilities = engine.capabilities();
    this.offers = offers;
    this.workers = new Workers(threads);
    this.host = new HostKernels<>(engine, workers);
    this.hostOnViews = new ViewKernels<>(engine, workers);
    this.memory = Memory.open(engine, maxBytes);
    this.values = values;
  }

  /** Returns an argument that is an open tensor of this backend. */
  public Value own(String op, String argument, Tensor tensor) {
    if (Checks.notNull(op, argument, tensor) instanceof Value own && own.core == this) {
      own.checkOpen(op, argument);
      return own;
    }
    if (tensor instanceof StandIn standIn) {
      throw standIn.refusal(op);
    }
    throw Checks.invalid(
        op,
        argument,
        "a tensor of another backend (" + tensor.backend().name() + ")",
        "one of this backend (" + name + "); use copyTo");
  }

  /** As {@link #own}, for a list that is called {@code argument} and its {@code element}s. */
  public List<Value> ownAll(String op, String argument, String element, List<Tensor> tensors) {
    memory.checkOpen(op);
    return Checks.notNull(op, argument, tensors).stream().map(x -> own(op, element, x)).toList();
  }

  public boolean holds(DType dtype) {
    return capabilities.dtypes().contains(dtype);
  }

  /** Refuses a result that is past a limit, before anything is allocated for it. */
  public void checkResult(String op, DType dtype, Shape shape) {
    memory.checkOpen(op);
    if (!holds(Checks.notNull(op, "dtype", dtype))) {
      throw new BeyondLimitException(
          op,
          "a dtype that it needs",
          dtype,
          "one that " + name + " holds: " + capabilities.dtypes());
    }
    checkRank(op, Checks.notNull(op, "shape", shape));
    if (shape.size() > MAX_ELEMENTS) {
      throw new BeyondLimitException(
          op,
          "the result's shape",
          shape + " with " + shape.size() + " elements",
          "at most " + MAX_ELEMENTS);
    }
    memory.checkFits(op, bytes(dtype, shape));
  }

  public void checkRank(String op, Shape shape) {
    if (shape.rank() > capabilities.maxRank()) {
      throw new BeyondLimitException(
          op,
          "the result's shape",
          shape,
          "rank " + capabilities.maxRank() + " at most, the limit of " + name);
    }
  }

  /** Refuses to make more tensors at once than the heap can list, however small they are. */
  public void checkRoomForTensors(String op, int count) {
    long heap = Runtime.getRuntime().maxMemory();
    if (count > heap / HEAP_PER_TENSOR) {
      throw new MemoryLimitException(
          "%s: the result is %d tensors, expected at most %d for a heap of %d bytes; raise -Xmx"
              .formatted(op, count, heap / HEAP_PER_TENSOR, heap));
    }
  }

  /**
   * Runs work that takes memory, of the engine or of the heap, in proportion to a tensor. If there
   * is none, it frees dropped tensors and runs the work once more.
   */
  public <T extends @Nullable Object> T allocating(String op, Supplier<T> work) {
    try {
      return work.get();
    } catch (OutOfMemoryError | MemoryLimitException first) {
      return afterCollecting(op, work);
    }
  }

  /** The second half of {@link #allocating}, for callers that cannot afford a lambda each time. */
  <T extends @Nullable Object> T afterCollecting(String op, Supplier<T> work) {
    memory.collect();
    try {
      return work.get();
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

  public static long bytes(DType dtype, Shape shape) {
    return shape.size() * dtype.byteSize();
  }

  Owner currentOwner() {
    ScopeStack.Frame frame = scopes.innermost();
    return frame == null ? memory.unscoped() : frame.owner;
  }
}
