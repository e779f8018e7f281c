package org.isotensor.internal.memory;

import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.isotensor.MemoryLimitException;
import org.isotensor.spi.Engine;
import org.jspecify.annotations.Nullable;

/**
 * One backend's books: the bytes in use and the tensors that hold them. The engine is closed when
 * the backend is closed and the last storage is freed, so no running operation ever loses its
 * memory. The engine is never called under the lock.
 */
public final class Memory implements Storage.Books {
  private static final long FIRST_WATERMARK = 512L << 20;
  private static final long CLOSED = Long.MIN_VALUE;

  private final Engine<Object> engine;
  private final long maxBytes;
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private final Thread reaper = new Thread(null, this::reap, "isotensor-reaper", 0, false);
  private final Owner unscoped = new Owner();

  /** Held while dropped tensors are freed: their leases have ended, but their bytes still count. */
  private final ReentrantLock reclaiming = new ReentrantLock();

  /** The live bytes, with the sign bit set once closed: one atomic step decides who is last. */
  private final AtomicLong state = new AtomicLong();

  private final AtomicLong peakBytes = new AtomicLong();
  private volatile long watermark = FIRST_WATERMARK;

  /** What the collecting thread waits for, and so what other threads must leave free. */
  private volatile long claimed;

  private final Object lock = new Object();
  private final Set<Owner> owners = new HashSet<>(Set.of(unscoped));
  private long liveTensors;

  private Memory(Engine<Object> engine, long maxBytes) {
    this.engine = engine;
    this.maxBytes = maxBytes;
  }

  /** Takes ownership of the engine. */
  public static Memory open(Engine<Object> engine, long maxBytes) {
    Memory memory = new Memory(engine, maxBytes);
    memory.reaper.setDaemon(true);
    memory.reaper.start();
    return memory;
  }

  public void checkOpen(String op) {
    if (isClosed()) {
      throw closed(op);
    }
  }

  /** Refuses a result that would not fit even if everything else were freed. */
  public void checkFits(String op, long bytes) {
    if (bytes > maxBytes) {
      throw pastLimit(op, bytes);
    }
  }

  /**
   * Books bytes, which keep the engine open, until {@link #free} or a {@link Storage} undoes it.
   */
  public void reserve(String op, long bytes) {
    if (!tryReserve(op, bytes, true)) {
      reclaim(() -> reserveAfterCollecting(op, bytes));
    }
  }

  /** As {@link #reserve}, for a copy that frees more than it takes, even during a collection. */
  public void reserveWithoutCollecting(String op, long bytes) {
    if (!tryReserve(op, bytes, false)) {
      throw pastLimit(op, bytes);
    }
  }

  /** Releases a handle, if there is one, and ends the reservation of its bytes. */
  @Override
  public void free(@Nullable Object handle, long bytes) {
    try {
      if (handle != null) {
        engine.release(handle);
      }
    } finally {
      if (bytes > 0 && state.addAndGet(-bytes) == CLOSED) {
        engine.close();
      }
    }
  }

  /** Frees the tensors that were dropped, of which the heap feels too little to collect them. */
  public void collect() {
    System.gc();
    reclaim(() -> endAll(leases(lease -> lease.refersTo(null))));
  }

  /** Gives a tensor the caller's reference to a storage, which is released if that fails. */
  public Lease lease(String op, Object tensor, Storage storage, Owner owner) {
    Lease lease = new Lease(tensor, storage, dropped);
    synchronized (lock) {
      if (!isClosed()) {
        owner.add(lease);
        liveTensors++;
        return lease;
      }
    }
    storage.release();
    throw closed(op);
  }

  public void end(Lease lease) {
    synchronized (lock) {
      if (lease.ended) {
        return;
      }
      forget(lease);
    }
    lease.storage.release();
  }

  /**
   * Ends a lease and returns its storage's handle in a new storage, with one reference for the
   * caller; or changes nothing and returns null, if anything else refers to that handle.
   */
  public @Nullable Storage takeIfUnshared(Lease lease) {
    synchronized (lock) {
      Storage taken = lease.ended ? null : lease.storage.moveIfUnshared();
      if (taken != null) {
        forget(lease);
      }
      return taken;
    }
  }

  /** The owner of the tensors that are in no scope. */
  public Owner unscoped() {
    return unscoped;
  }

  public Owner newOwner() {
    Owner owner = new Owner();
    synchronized (lock) {
      owners.add(owner);
    }
    return owner;
  }

  /** Ends an owner's leases and forgets it. Those that the reaper took are gone by the end, too. */
  public void close(Owner owner) {
    List<Lease> leases = new ArrayList<>();
    synchronized (lock) {
      owners.remove(owner);
      owner.forEach(leases::add);
    }
    endAll(leases);
    // Whoever took one of these leases holds the lock until its bytes are freed.
    if (reclaiming.isLocked()) {
      reclaim(() -> {});
    }
  }

  /**
   * Moves a lease if {@code from} owns it, and returns its owner before that, or null if it ended.
   */
  public @Nullable Owner move(Lease lease, Owner from, Owner to) {
    synchronized (lock) {
      Owner owner = lease.owner;
      if (owner == from) {
        Owner.remove(lease);
        to.add(lease);
      }
      return owner;
    }
  }

  public long liveBytes() {
    return state.get() & ~CLOSED;
  }

  public long peakBytes() {
    return peakBytes.get();
  }

  public long liveTensors() {
    synchronized (lock) {
      return liveTensors;
    }
  }

  public void close() {
    // The extra byte is freed below, so that one call of free() is the last even if nothing is
    // live.
    if (state.getAndUpdate(live -> live < 0 ? live : (live + 1) | CLOSED) < 0) {
      return;
    }
    reaper.interrupt();
    try {
      reclaim(() -> endAll(leases(lease -> true)));
    } finally {
      free(null, 1);
    }
  }

  private void forget(Lease lease) {
    lease.ended = true;
    Owner.remove(lease);
    liveTensors--;
  }

  private void reserveAfterCollecting(String op, long bytes) {
    // The thread that held the lock before may have made room.
    if (tryReserve(op, bytes, true)) {
      return;
    }
    claimed = bytes;
    try {
      collect();
      reserveWithoutCollecting(op, bytes);
      watermark = Math.max(FIRST_WATERMARK, 2 * liveBytes());
    } finally {
      claimed = 0;
    }
  }

  private boolean tryReserve(String op, long bytes, boolean yieldsToCollection) {
    long live;
    long total;
    do {
      live = state.get();
      if (live < 0) {
        throw closed(op);
      }
      total = live + bytes;
      if (total > (yieldsToCollection ? Math.min(maxBytes - claimed, watermark) : maxBytes)) {
        return false;
      }
    } while (!state.compareAndSet(live, total));
    if (total > peakBytes.get()) {
      peakBytes.accumulateAndGet(total, Math::max);
    }
    return true;
  }

  private boolean isClosed() {
    return state.get() < 0;
  }

  private static IllegalStateException closed(String op) {
    return new IllegalStateException(op + ": the backend is closed");
  }

  private MemoryLimitException pastLimit(String op, long bytes) {
    return new MemoryLimitException(
        op
            + ": the result needs "
            + bytes
            + " bytes with "
            + liveBytes()
            + " live, expected at most "
            + maxBytes
            + " in all; close tensors or raise isotensor.maxBytes");
  }

  private List<Lease> leases(Predicate<Lease> wanted) {
    List<Lease> leases = new ArrayList<>();
    synchronized (lock) {
      owners.forEach(owner -> owner.forEach(leases::add));
    }
    leases.removeIf(wanted.negate());
    return leases;
  }

  /** Goes on past a release that fails, so that one bad handle does not strand the others. */
  private void endAll(List<Lease> leases) {
    RuntimeException failure = null;
    for (Lease lease : leases) {
      try {
        end(lease);
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void reclaim(Runnable freeing) {
    reclaiming.lock();
    try {
      freeing.run();
    } finally {
      reclaiming.unlock();
    }
  }

  private void reap() {
    while (!isClosed()) {
      try {
        Lease lease = (Lease) dropped.remove();
        reclaim(() -> end(lease));
      } catch (InterruptedException e) {
        // close() interrupts this thread, and the loop's condition ends it.
      } catch (RuntimeException e) {
        reaper.getUncaughtExceptionHandler().uncaughtException(reaper, e);
      }
    }
  }
}
