package org.isotensor.internal.host.elements;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.EnumMap;
import java.util.Map;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/**
 * Each thread's working arrays, so that a kernel neither allocates nor zeroes its tiles on every
 * call. They are held weakly, and one that is never given back is only garbage.
 */
public final class Scratch {
  /** An array up to this length is made in less time than it takes to find one. */
  private static final int SHORT = 64;

  private static final int LONGEST = 1 << 20;
  private static final int SLOTS_PER_LENGTH = 80;

  /** For each dtype, a shelf for each power of two. */
  private static final ThreadLocal<Reference<Map<DType, @Nullable Object[][]>>> SPARE =
      ThreadLocal.withInitial(() -> new WeakReference<>(null));

  private Scratch() {}

  /** Returns an array of at least {@code count} elements, with any contents. */
  public static Object take(DType dtype, int count) {
    if (count <= SHORT || count > LONGEST) {
      return PrimitiveArrays.allocate(dtype, count);
    }
    int length = Integer.highestOneBit(count - 1) << 1;
    @Nullable Object[] shelf = shelf(dtype, length);
    for (int slot = 0; slot < shelf.length; slot++) {
      Object array = shelf[slot];
      if (array != null) {
        shelf[slot] = null;
        return array;
      }
    }
    return PrimitiveArrays.allocate(dtype, length);
  }

  /** Takes back what {@link #take} returned, which the caller must not use again. */
  public static void give(DType dtype, Object array) {
    int length = Array.getLength(array);
    if (length <= SHORT || length > LONGEST) {
      return;
    }
    @Nullable Object[] shelf = shelf(dtype, length);
    for (int slot = 0; slot < shelf.length; slot++) {
      if (shelf[slot] == null) {
        shelf[slot] = array;
        return;
      }
    }
  }

  private static @Nullable Object[] shelf(DType dtype, int length) {
    Map<DType, @Nullable Object[][]> spare = SPARE.get().get();
    if (spare == null) {
      spare = new EnumMap<>(DType.class);
      SPARE.set(new WeakReference<>(spare));
    }
    @Nullable Object[][] shelves = spare.get(dtype);
    if (shelves == null) {
      shelves = new Object[Integer.SIZE][];
      spare.put(dtype, shelves);
    }
    int index = Integer.numberOfTrailingZeros(length);
    if (shelves[index] == null) {
      shelves[index] = new Object[SLOTS_PER_LENGTH];
    }
    return shelves[index];
  }
}
