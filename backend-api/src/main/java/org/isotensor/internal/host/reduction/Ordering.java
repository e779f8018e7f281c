package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Extreme;

/** Finds and sorts indices. Every dtype is first turned into long keys with the wanted order. */
public final class Ordering {
  private static final int SORT_COST = 16;

  private Ordering() {}

  public static void argExtreme(
      Workers workers, Extreme which, Elements x, Axis axis, Elements result) {
    Elements keys = new SortKeys(x, /* descending= */ which == Extreme.MAX, /* nanFirst= */ true);
    int inner = axis.inner();
    result.writeInParts(
        workers,
        Math.max(Math.min(inner, Cursor.BLOCK), Elements.grain(axis.length())),
        (offset, to, at, count) -> {
          Cursor cursor = new Cursor(keys);
          long[] indices = (long[]) to;
          for (int done = 0; done < count; ) {
            int column = (offset + done) % inner;
            int width = Math.min(inner - column, count - done);
            int start = axis.offset((offset + done) / inner, 0) + column;
            if (inner == 1) {
              indices[at + done] = firstLeast(cursor, start, axis.length());
            } else {
              System.arraycopy(
                  firstLeast(cursor, start, axis, width), 0, indices, at + done, width);
            }
            done += width;
          }
        });
  }

  private static int firstLeast(Cursor cursor, int start, int length) {
    long least = Long.MAX_VALUE;
    int found = 0;
    for (int done = 0; done < length; ) {
      int count = Math.min(Elements.TILE, length - done);
      int index = cursor.load(start + done, count);
      long[] keys = (long[]) cursor.array();
      for (int i = 0; i < count; i++) {
        if (keys[index + i] < least) {
          least = keys[index + i];
          found = done + i;
        }
      }
      done += count;
    }
    return found;
  }

  /** Searches {@code width} neighbouring lines at once. */
  private static long[] firstLeast(Cursor cursor, int start, Axis axis, int width) {
    long[] least = new long[width];
    long[] found = new long[width];
    for (int row = 0; row < axis.length(); row++) {
      int index = cursor.load(start + row * axis.inner(), width);
      long[] keys = (long[]) cursor.array();
      for (int i = 0; i < width; i++) {
        if (row == 0 || keys[index + i] < least[i]) {
          least[i] = keys[index + i];
          found[i] = row;
        }
      }
    }
    return found;
  }

  public static void argsort(
      Workers workers, Elements x, Axis axis, boolean descending, Elements result) {
    Elements keys = new SortKeys(x, descending, /* nanFirst= */ descending);
    int slab = axis.offset(1, 0);
    result.writeInParts(
        workers,
        Elements.grain((long) slab * SORT_COST) * slab,
        (offset, to, at, count) -> {
          long[] out = (long[]) to;
          keys.read(offset, out, at, count);
          long[] line = new long[axis.length()];
          for (int i = 0; i < count / line.length; i++) {
            int start = at + axis.offset(i / axis.inner(), 0) + i % axis.inner();
            PrimitiveArrays.copy(out, start, axis.inner(), line, 0, line.length);
            long[] order = order(line);
            for (int j = 0; j < line.length; j++) {
              out[start + j * axis.inner()] = (int) order[j];
            }
          }
        });
  }

  /** Returns entries whose low halves are the keys' indices, in the stable order of the keys. */
  static long[] order(long[] keys) {
    if (keys.length >= RadixSort.FEWEST_KEYS) {
      return RadixSort.order(keys);
    }
    // A key goes above its index in one long, so its rank stands for it if it is too wide.
    long[] entries = keys.clone();
    if (!fitInts(keys)) {
      long[] sorted = keys.clone();
      Arrays.sort(sorted);
      Arrays.setAll(entries, i -> Arrays.binarySearch(sorted, keys[i]));
    }
    for (int i = 0; i < entries.length; i++) {
      entries[i] = (entries[i] << Integer.SIZE) | i;
    }
    Arrays.sort(entries);
    return entries;
  }

  private static boolean fitInts(long[] keys) {
    for (long key : keys) {
      if (key != (int) key) {
        return false;
      }
    }
    return true;
  }
}
