package org.isotensor.internal.replicas;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;

/**
 * The threads of one step. They start the replicas in the order of their numbers, so that the first
 * one to fail, by number, is the same for any number of threads.
 */
final class Crew {
  private final int count;
  private final IntConsumer replica;
  private final Set<Thread> working = new HashSet<>();
  private final SortedMap<Integer, Throwable> failures = new TreeMap<>();
  private int unfinished;
  private int next;

  Crew(int count, int threads, IntConsumer replica) {
    this.count = count;
    this.unfinished = threads;
    this.replica = replica;
  }

  /** Each of the threads calls this once. */
  void work() {
    for (int number = take(); number >= 0; number = take()) {
      try {
        replica.accept(number);
      } catch (RuntimeException | Error e) {
        fail(number, e);
      }
    }
  }

  /** Waits for every thread, even after an interrupt: the caller frees what they are using. */
  synchronized void await() {
    boolean interrupted = Thread.interrupted();
    while (unfinished > 0) {
      if (interrupted) {
        next = count;
        working.forEach(Thread::interrupt);
        working.clear();
      }
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException(Driver.OP + ": the thread was interrupted; nothing changed");
    }
    if (!failures.isEmpty()) {
      Throwable first = failures.get(failures.firstKey());
      if (first instanceof RuntimeException exception) {
        throw exception;
      }
      throw (Error) Objects.requireNonNull(first);
    }
  }

  /** Returns the next replica's number, or signs this thread off and returns -1. */
  private synchronized int take() {
    if (next < count) {
      working.add(Thread.currentThread());
      return next++;
    }
    working.remove(Thread.currentThread());
    unfinished--;
    notifyAll();
    return -1;
  }

  private synchronized void fail(int number, Throwable failure) {
    failures.put(number, failure);
    next = count;
  }
}
