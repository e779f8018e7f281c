package org.isotensor.internal.runtime;

import java.util.function.UnaryOperator;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.Strides;
import org.jspecify.annotations.Nullable;

/** Makes tensors that are views of others, and undoes that. No tape follows the results. */
public final class Views {
  private Views() {}

  /**
   * Returns some of {@code x}'s elements, or all in another order, without copying them.
   *
   * @param copier copies the same out of {@code x}'s own handle
   */
  public static Value of(
      Value x, String op, Shape shape, UnaryOperator<Strides> change, Copier copier) {
    x.core.checkResult(op, x.dtype(), shape);
    if (shape.size() == 0) {
      return Reservation.filled(x.core, op, x.dtype(), shape, handle -> {});
    }
    return create(x, op, x.shape(), change, copier);
  }

  /** Returns a view of {@code x}, seen under a shape of its size, that only the host copies. */
  public static Value of(Value x, String op, Shape seenAs, UnaryOperator<Strides> change) {
    return create(x, op, seenAs, change, null);
  }

  private static Value create(
      Value x, String op, Shape seenAs, UnaryOperator<Strides> change, @Nullable Copier copier) {
    if (x.isWidened()) {
      try (Value narrow = x.unwidened(op);
          Value view = create(narrow, op, seenAs, change, copier)) {
        return Widening.of(op, view, x.dtype());
      }
    }
    try (Pins pins = new Pins(x.core, op)) {
      Place source = pins.place(x, seenAs);
      Place place = source.with(change.apply(source.strides()));
      Storage storage =
          DeferredCopy.storageFor(x.core, x.dtype(), place, source.isWhole() ? copier : null);
      return x.core.values.create(
          op, x.core, storage, x.dtype(), place.strides().shape(), x.core.currentOwner());
    }
  }

  /** Gives a tensor a handle of its own, if it is a pending view. */
  public static void settle(Value x, String op) {
    if (x.isPending()) {
      try (Pins pins = new Pins(x.core, op)) {
        pins.settled(x);
      }
    }
  }

  /** As {@link Value#retain}, on a storage that is no view, so that it can be rewritten. */
  public static Value retainSettled(Value x, String op) {
    try (Pins pins = new Pins(x.core, op)) {
      Storage storage = pins.settled(x);
      storage.retain();
      return x.core.values.create(
          op, x.core, storage, x.dtype(), x.shape(), x.core.memory.unscoped());
    }
  }
}
