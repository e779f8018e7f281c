package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;

/**
 * A stable sort of long keys by their digits, the lowest first. An entry holds 32 bits of a key
 * above the key's index, so keys that span more than that take two rounds.
 */
final class RadixSort {
  /** Fewer keys are sorted faster by comparing them. */
  static final int FEWEST_KEYS = 64;

  /** The places that one pass writes to then stay in the cache. */
  private static final int MOST_BITS_IN_A_DIGIT = 11;

  private RadixSort() {}

  /** Returns entries whose low halves are the keys' indices, in the order of the keys. */
  static long[] order(long[] keys) {
    long least = WideRows.extreme(/* isMax= */ false, keys, 0, keys.length);
    long span = WideRows.extreme(/* isMax= */ true, keys, 0, keys.length) - least;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(span);
    int widest =
        Math.min(MOST_BITS_IN_A_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(keys.length));
    long[] entries = new long[keys.length];
    long[] spare = new long[keys.length];
    Arrays.setAll(entries, i -> i);
    for (int low = 0; low < bits; low += Integer.SIZE) {
      for (int i = 0; i < entries.length; i++) {
        int index = (int) entries[i];
        entries[i] = (((keys[index] - least) >>> low) << Integer.SIZE) | index;
      }
      int round = Math.min(Integer.SIZE, bits - low);
      int digit = Elements.ceilDiv(round, Elements.ceilDiv(round, widest));
      for (int shift = 0; shift < round; shift += digit) {
        long[] from = entries;
        entries = spare;
        spare = from;
        distribute(from, Integer.SIZE + shift, digit, entries);
      }
    }
    return entries;
  }

  private static void distribute(long[] from, int shift, int bits, long[] to) {
    int[] places = new int[1 << bits];
    int mask = places.length - 1;
    for (long entry : from) {
      places[(int) (entry >>> shift) & mask]++;
    }
    for (int digit = 0, place = 0; digit < places.length; digit++) {
      int count = places[digit];
      places[digit] = place;
      place += count;
    }
    for (long entry : from) {
      to[places[(int) (entry >>> shift) & mask]++] = entry;
    }
  }
}
