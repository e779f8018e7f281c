package org.isotensor.internal.memory;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.isotensor.Shape;
import org.isotensor.internal.memory.Borrowers.Borrower;
import org.jspecify.annotations.Nullable;

/** One handle of the engine, freed when the last tensor or running operation lets go of it. */
public final class Storage {
  /** Takes back a handle, if there is one, and its bytes. */
  @FunctionalInterface
  public interface Books {
    void free(@Nullable Object handle, long bytes);
  }

  private static final AtomicIntegerFieldUpdater<Storage> REFERENCES =
      AtomicIntegerFieldUpdater.newUpdater(Storage.class, "references");

  private final Books books;
  private final Shape shape;
  private final long bytes;
  private @Nullable Object handle;
  private volatile int references;
  private volatile @Nullable Borrowers borrowers;

  /**
   * Takes over {@code bytes} that were reserved, and starts with one reference. An empty tensor has
   * no handle, and nor has a view.
   */
  public Storage(Books books, @Nullable Object handle, Shape shape, long bytes) {
    this.books = books;
    this.handle = handle;
    this.shape = shape;
    this.bytes = bytes;
    REFERENCES.lazySet(this, 1);
  }

  /** The shape that the engine knows the handle by; tensors may see it under others. */
  public Shape shape() {
    return shape;
  }

  public Books books() {
    return books;
  }

  /** Valid only while the caller holds a reference. */
  public Object handle() {
    return Objects.requireNonNull(handle);
  }

  /**
   * Moves the handle to a new storage, if this one has just one reference, which moves with it. A
   * tensor that is being closed can so never pin the handle again and see it change.
   */
  @Nullable Storage moveIfUnshared() {
    Object moved = handle;
    if (!REFERENCES.compareAndSet(this, 1, 0)) {
      return null;
    }
    handle = null;
    return new Storage(books, moved, shape, bytes);
  }

  /** Adds a reference, unless the storage is already freed. */
  public boolean tryRetain() {
    for (int count = references; count > 0; count = references) {
      if (REFERENCES.compareAndSet(this, count, count + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a reference to one that the caller holds. */
  public void retain() {
    REFERENCES.incrementAndGet(this);
  }

  /** Notes that a reference is a smaller view's, which should not keep all of this alive. */
  public synchronized void lendTo(Borrower borrower) {
    Borrowers known = borrowers;
    Borrowers all = known == null ? new Borrowers() : known;
    all.add(borrower);
    borrowers = all;
  }

  /** Releases a view's reference. */
  public void takeBackFrom(Borrower borrower) {
    Borrowers all = borrowers;
    if (all != null) {
      all.remove(borrower);
    }
    release();
  }

  /** Has smaller views copy their elements, if they hold all but so many references. */
  public void evictBorrowersBeside(int otherReferences) {
    Borrowers all = borrowers;
    if (all != null) {
      all.evictIfHolding(references - otherReferences, bytes);
    }
  }

  public void release() {
    if (REFERENCES.decrementAndGet(this) > 0) {
      evictBorrowersBeside(0);
    } else {
      Object freed = handle;
      handle = null; // A closed tensor must not keep a heap engine's array reachable.
      books.free(freed, bytes);
    }
  }
}
