package org.isotensor.internal.runtime;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.memory.Storage;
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
  private final boolean readsViews;
  private @Nullable Pin last;

  public Pins(Core core, String op) {
    this(core, op, /* readsViews= */ false);
  }

  /** With {@code readsViews}, an operand may be {@link Elements}, which only the host takes. */
  Pins(Core core, String op, boolean readsViews) {
    this.core = core;
    this.op = op;
    this.readsViews = readsViews;
  }

  /** Returns a tensor's handle, for reading its row-major elements. This settles a view. */
  public Object handle(Value tensor) {
    return settled(tensor).handle();
  }

  /** Returns a tensor as an operand of a shape with as many elements. This settles a view. */
  public Operand<Object> operand(Value tensor, Shape shape) {
    if (readsViews && tensor.isPending()) {
      Place place = place(tensor, tensor.shape());
      if (place.strides().run() >= ViewKernels.SHORTEST_RUN) {
        Elements elements =
            core.hostOnViews.elements(source(place, tensor.dtype()), place.strides());
        return new Operand<>(elements, tensor.dtype(), shape);
      }
    }
    return operand(settled(tensor), tensor.dtype(), shape);
  }

  /** Returns a storage that is pinned as an operand of a shape with as many elements. */
  public Operand<Object> operand(Storage storage, DType dtype, Shape shape) {
    Operand<Object> stored = new Operand<>(storage.handle(), dtype, storage.shape());
    if (shape.equals(storage.shape())) {
      return stored;
    }
    Object reshaped = core.engine.reshape(stored, shape);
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
    View view = View.of(hold(tensor.pin(op)));
    if (view != null) {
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
    View view = View.of(storage);
    return view == null ? storage : hold(view.pinSettled(op));
  }

  private Storage hold(Storage pinned) {
    last = new Pin(pinned, null, last);
    return pinned;
  }

  @Override
  public void close() {
    RuntimeException failure = null;
    for (Pin pin = last; pin != null; pin = pin.earlier()) {
      try {
        if (pin.reshaped() != null) {
          core.engine.release(pin.reshaped());
        } else if (pin.storage() != null) {
          pin.storage().release();
        }
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
