package org.isotensor.internal.replicas;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Owns a part of a variable, if there is one, and frees it when it is replaced. */
public final class Slot<T> implements AutoCloseable {
  private final Object lock;
  private final Consumer<T> free;
  private @Nullable T part;
  private boolean closed;

  /** Takes the variable's lock, which the caller of {@link #get} holds while it uses the part. */
  public Slot(Object lock, Consumer<T> free) {
    this.lock = lock;
    this.free = free;
  }

  public @Nullable T get() {
    return part;
  }

  /** Takes ownership of the replacement. */
  public void set(@Nullable T replacement) {
    synchronized (lock) {
      T leftOut = closed ? replacement : part;
      part = closed ? null : replacement;
      if (leftOut != null) {
        free.accept(leftOut);
      }
    }
  }

  /** As {@link #set}, once the result is committed. */
  public Replicated.Change prepare(T replacement) {
    return new Replicated.Change() {
      private boolean committed;

      @Override
      public void commit() {
        committed = true;
        set(replacement);
      }

      @Override
      public void close() {
        if (!committed) {
          free.accept(replacement);
        }
      }
    };
  }

  @Override
  public void close() {
    synchronized (lock) {
      set(null);
      closed = true;
    }
  }
}
