package org.isotensor.backend.java;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of closed tensors, for new ones of the same size, since the JVM zeroes a new array on
 * one thread. They are held weakly: to the collector they are garbage, so they count against
 * neither the heap nor {@code maxBytes}.
 */
final class SpareArrays {
  /** A shorter array is zeroed in less time than it takes to find a spare one. */
  static final int LEAST_LENGTH = 1 << 10;

  private record Kind(DType dtype, int length) {}

  private final Map<Kind, Deque<Reference<Object>>> shelves = new HashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  /** Returns the array that was given last, and so is likeliest to be in a cache. */
  @Nullable Object take(DType dtype, int length) {
    if (length < LEAST_LENGTH) {
      return null;
    }
    synchronized (shelves) {
      Deque<Reference<Object>> shelf = shelves.get(new Kind(dtype, length));
      Object array = null;
      while (array == null && shelf != null && !shelf.isEmpty()) {
        array = shelf.pop().get();
      }
      return array;
    }
  }

  void give(DType dtype, Object array) {
    int length = Array.getLength(array);
    if (length < LEAST_LENGTH) {
      return;
    }
    synchronized (shelves) {
      forgetCollected();
      shelves
          .computeIfAbsent(new Kind(dtype, length), kind -> new ArrayDeque<>())
          .push(new WeakReference<>(array, collected));
    }
  }

  /** Keeps a program whose shapes never repeat from piling up empty shelves. */
  private void forgetCollected() {
    boolean any = false;
    while (collected.poll() != null) {
      any = true;
    }
    if (any) {
      shelves.values().forEach(shelf -> shelf.removeIf(spare -> spare.refersTo(null)));
      shelves.values().removeIf(Deque::isEmpty);
    }
  }
}
