package org.isotensor.internal.memory;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.isotensor.Shape;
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

  /**
   * Takes over {@code bytes} that were reserved, and starts with one reference. An empty tensor has
   * no handle.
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
  boolean tryRetain() {
    for (int count = references; count > 0; count = references) {
      if (REFERENCES.compareAndSet(this, count, count + 1)) {
        return true;
      }
    }
    return false;
  }

  public void release() {
    if (REFERENCES.decrementAndGet(this) == 0) {
      Object freed = handle;
      handle = null; // A closed tensor must not keep a heap engine's array reachable.
      books.free(freed, bytes);
    }
  }
}
