package org.isotensor.internal.runtime;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an operation's operands, none of them empty, alive while it runs, even if another thread
 * closes them.
 */
public final class Pins implements AutoCloseable {
  private record Pin(@Nullable Storage storage, @Nullable Object reshaped, @Nullable Pin earlier) {}

  private final Core core;
  private final String op;
  private final Route route;

  // Most calls have at most two operands, and need no list.
  private @Nullable Storage first;
  private @Nullable Storage second;
  private @Nullable Pin last;
  private boolean hasNarrow;

  public Pins(Core core, String op) {
    this(core, op, Route.ENGINE_THEN_HOST);
  }

  Pins(Core core, String op, Route route) {
    this.core = core;
    this.op = op;
    this.route = route;
  }

  /** Returns a tensor's handle, for reading its row-major elements. This settles a view. */
  public Object handle(Value tensor) {
    return settled(tensor).handle();
  }

  /** Returns a tensor as an operand of a shape with as many elements. This settles a view. */
  public Operand<Object> operand(Value tensor, Shape shape) {
    boolean isReadInPlace =
        route == Route.HOST_ON_VIEWS || (route == Route.HOST && tensor.isWidened());
    Elements unsettled =
        tensor.deferred != null && isReadInPlace ? unsettled(tensor, tensor.deferred) : null;
    return unsettled != null
        ? new Operand<>(unsettled, tensor.dtype(), shape)
        : operand(settled(tensor), tensor.dtype(), shape);
  }

  /** Returns null if the elements are better read from a handle of their own. */
  private @Nullable Elements unsettled(Value tensor, Deferred deferred) {
    if (tensor.isWidened()) {
      try (Value narrow = tensor.unwidened(op)) {
        return Elements.of(core.engine, operand(narrow, narrow.shape())).as(tensor.dtype());
      }
    }
    Object scalar = deferred.scalar();
    if (scalar != null) {
      return Elements.of(tensor.dtype(), scalar);
    }
    Place place = place(tensor, tensor.shape());
    return place.strides().run() >= ViewKernels.SHORTEST_RUN
        ? core.hostOnViews.elements(source(place, tensor.dtype()), place.strides())
        : null;
  }

  /** Returns a storage that is pinned as an operand of a shape with as many elements. */
  public Operand<Object> operand(Storage storage, DType dtype, Shape shape) {
    hasNarrow |= ElementType.of(dtype).isNarrow();
    Object reshaped =
        route != Route.ENGINE_THEN_HOST || shape.equals(storage.shape())
            ? null
            : core.engine.reshape(new Operand<>(storage.handle(), dtype, storage.shape()), shape);
    if (reshaped == null) {
      return new Operand<>(storage.handle(), dtype, shape);
    }
    last = new Pin(null, reshaped, last);
    return new Operand<>(reshaped, dtype, shape);
  }

  /** Returns all that the storage of a pinned place holds, under the shape of its handle. */
  public static Operand<Object> source(Place place, DType dtype) {
    return new Operand<>(place.storage().handle(), dtype, place.storage().shape());
  }

  /**
   * Returns where a tensor's elements lie, under a shape with as many. This settles a view only if
   * no strides give that shape.
   */
  public Place place(Value tensor, Shape shape) {
    if (tensor.deferred instanceof View view) {
      hold(tensor.pin(op));
      Place place = view.pin();
      Strides strides = place.strides().reshape(shape);
      if (strides != null) {
        hold(place.storage());
        return place.with(strides);
      }
      place.storage().release();
    }
    return new Place(settled(tensor), Strides.rowMajor(shape));
  }

  /** Returns a storage that has exactly the tensor's elements in its handle. */
  Storage settled(Value tensor) {
    Storage storage = hold(tensor.pin(op));
    return tensor.deferred == null ? storage : hold(tensor.deferred.pinSettled(op));
  }

  /** Returns whether any operand so far has a narrow dtype. */
  boolean hasNarrow() {
    return hasNarrow;
  }

  private Storage hold(Storage pinned) {
    if (first == null) {
      first = pinned;
    } else if (second == null) {
      second = pinned;
    } else {
      last = new Pin(pinned, null, last);
    }
    return pinned;
  }

  @Override
  public void close() {
    try {
      if (last != null) {
        releaseList();
      }
    } finally {
      try {
        release(second);
      } finally {
        release(first);
      }
    }
  }

  /** Goes on past a release that fails, so that one bad handle does not strand the others. */
  private void releaseList() {
    RuntimeException failure = null;
    for (Pin pin = last; pin != null; pin = pin.earlier()) {
      try {
        if (pin.reshaped() != null) {
          core.engine.release(pin.reshaped());
        }
        release(pin.storage());
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private static void release(@Nullable Storage storage) {
    if (storage != null) {
      storage.release();
    }
  }
}
