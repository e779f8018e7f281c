package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.Side;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Binary searches, among the {@link SortKeys} of elements. */
public final class Search {
  private static final int COST = 16;

  /** Reading one element on its own costs about as much as reading so many in a row. */
  private static final int PROBE_COST = 128;

  private Search() {}

  /** Finds where values belong in sorted rows, each of which has an equal share of them. */
  public static void places(
      Workers workers, Elements rows, int length, Elements values, Side side, Elements result) {
    int share = values.size() / (rows.size() / length);
    int probes = Integer.SIZE - Integer.numberOfLeadingZeros(length);
    boolean areFew = (long) share * probes * PROBE_COST < length;
    SortKeys view = SortKeys.ascending(rows);
    long[] keys = areFew ? null : (long[]) view.readWhole(workers);
    SortKeys sought = SortKeys.ascending(values);
    result.writeInParts(
        workers,
        Elements.grain(COST),
        (offset, to, at, count) -> {
          long[] out = (long[]) to;
          sought.read(offset, out, at, count);
          for (int i = 0; i < count; i++) {
            int start = (offset + i) / share * length;
            long key = out[at + i];
            // What is not above a key is below the next one, if there is a next one.
            if (side == Side.RIGHT && key++ == Long.MAX_VALUE) {
              out[at + i] = length;
            } else {
              out[at + i] =
                  keys == null
                      ? countBelow(key, view, start, length)
                      : countBelow(key, keys, start, length);
            }
          }
        });
  }

  public static void isIn(Workers workers, Elements x, Elements candidates, Elements result) {
    long[] set = (long[]) SortKeys.ascending(candidates).readWhole(workers);
    Arrays.sort(set);
    SortKeys sought = SortKeys.ascending(x);
    result.writeInParts(
        workers,
        Elements.grain(COST),
        (offset, to, at, count) -> {
          try (Cursor cursor = new Cursor(sought)) {
            int start = cursor.load(offset, count);
            long[] keys = (long[]) cursor.array();
            byte[] out = (byte[]) to;
            for (int i = 0; i < count; i++) {
              long key = keys[start + i];
              boolean isFound = set[countBelow(key, set, 0, set.length - 1)] == key;
              out[at + i] = (byte) (isFound && !sought.isNaN(key) ? 1 : 0);
            }
          }
        });
  }

  /** Takes as many steps for every key, and no branch that depends on one. */
  private static int countBelow(long key, long[] sorted, int start, int length) {
    int low = start;
    for (int left = length; left > 0; left >>>= 1) {
      low += ((left + 1) >>> 1) & maskIfLess(sorted[low + (left >>> 1)], key);
    }
    return low - start;
  }

  /** Takes the same steps, and reads only the elements that they look at. */
  private static int countBelow(long key, SortKeys sorted, int start, int length) {
    long[] probe = new long[1];
    int low = start;
    for (int left = length; left > 0; left >>>= 1) {
      sorted.read(low + (left >>> 1), probe, 0, 1);
      low += ((left + 1) >>> 1) & maskIfLess(probe[0], key);
    }
    return low - start;
  }

  /** Returns -1 or 0: the sign of the difference, put right where that overflows. */
  private static int maskIfLess(long a, long b) {
    long difference = a - b;
    return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >> (Long.SIZE - 1));
  }
}
