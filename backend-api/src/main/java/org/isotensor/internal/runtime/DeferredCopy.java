package org.isotensor.internal.runtime;

import java.util.concurrent.locks.ReentrantLock;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Borrowers.Borrower;
import org.isotensor.internal.memory.Storage;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** A view, with the means to copy its elements when that is needed or saves memory. */
final class DeferredCopy extends View implements Borrower {
  private final Core core;
  private final DType dtype;
  private final Shape shape;

  /** Null for a view of a view, which no single kernel of the SPI copies. */
  private final @Nullable Copier copier;

  private final Storage shared;
  private final ReentrantLock copying = new ReentrantLock();

  /** Holds one reference to its storage. */
  private volatile Place place;

  /** Where the copy was made, once it was. */
  private volatile @Nullable Placement placement;

  private DeferredCopy(Core core, DType dtype, Place place, @Nullable Copier copier) {
    this.core = core;
    this.dtype = dtype;
    this.shape = place.strides().shape();
    this.copier = copier;
    this.place = place;
    this.shared = new Storage(this, null, copier == null ? shape : copier.result(), 0);
  }

  /** Returns a storage for the elements at a pinned place, with one reference for the caller. */
  static Storage storageFor(Core core, DType dtype, Place place, @Nullable Copier copier) {
    place.storage().retain();
    if (place.isWhole()) {
      return place.storage();
    }
    DeferredCopy view = new DeferredCopy(core, dtype, place, copier);
    if (view.shape.size() < place.storage().shape().size()) {
      place.storage().lendTo(view);
    }
    return view.shared;
  }

  @Override
  Place place() {
    return place;
  }

  @Override
  @Nullable Placement placement() {
    return placement;
  }

  @Override
  Place pin() {
    Place pinned = place;
    while (!pinned.storage().tryRetain()) {
      pinned = place;
    }
    return pinned;
  }

  @Override
  Storage pinSettled(String op) {
    if (placement == null) {
      copying.lock();
      try {
        if (placement == null) {
          settle(op, new Reservation(core, op, dtype, shape));
        }
      } finally {
        copying.unlock();
      }
    }
    return pin().storage();
  }

  @Override
  public long bytes() {
    return Core.bytes(dtype, shape);
  }

  /** Never waits: it may run inside a collection, for which another thread's copy is waiting. */
  @Override
  public boolean tryCopy() {
    if (copying.isLocked() || !copying.tryLock()) {
      return false;
    }
    boolean isHeld = shared.tryRetain();
    try {
      if (isHeld && placement == null) {
        settle("close", Reservation.withoutCollecting(core, "close", dtype, shape));
      }
      return true;
    } catch (RuntimeException refused) {
      // The view stays as good as it was, and whoever next needs the copy gets the error.
      return false;
    } finally {
      copying.unlock();
      if (isHeld) {
        shared.release();
      }
    }
  }

  @Override
  public void free(@Nullable Object noHandle, long noBytes) {
    place.storage().takeBackFrom(this);
  }

  private void settle(String op, Reservation room) {
    Place source = place;
    Launch.Answer<Object> copy;
    try (room) {
      copy = new Launch(core, op, dtype, shape, shared.shape()).answer(pins -> bind(pins, source));
      room.hold(copy.handles());
      place = new Place(room.takeStorage(shared.shape()), Strides.rowMajor(shape));
    }
    placement = copy.placement();
    source.storage().takeBackFrom(this);
  }

  private Launch.Call<Object> bind(Pins pins, Place source) {
    Storage storage = source.storage();
    Copier kernel = copier;
    if (kernel != null) {
      Operand<Object> whole = pins.operand(storage, dtype, kernel.source());
      return kernels -> kernel.kernel().on(kernels, whole);
    }
    Operand<Object> stored = pins.operand(storage, dtype, storage.shape());
    return kernels -> kernels == core.host ? core.hostOnViews.copy(stored, source.strides()) : null;
  }
}
