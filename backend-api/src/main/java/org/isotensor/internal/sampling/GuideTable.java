package org.isotensor.internal.sampling;

import java.util.function.IntToDoubleFunction;

/**
 * Finds the first of some running sums that exceeds a uniform share of a total. The top bits of a
 * word name a cell, and most cells lie within one sum, so most searches are one look.
 */
final class GuideTable {
  private static final int CELLS_PER_SUM = 64;
  private static final int MOST_CELLS = 1 << 20;

  /** A table may have this many cells, however few the sums, since they fit the nearest cache. */
  private static final int FREE_CELLS = 1 << 12;

  private final int shift;

  /** For each cell, a bound below the answers in it, and above those in the cell before. */
  private final int[] guide;

  private double[] sums = {};
  private double total;

  /** Makes a table for so many sums, which costs less to fill than so many searches. */
  GuideTable(int length, int searches) {
    long wanted = Math.min(Math.max((long) CELLS_PER_SUM * length, FREE_CELLS), MOST_CELLS);
    int cells = Integer.highestOneBit((int) Math.max(2, Math.min(wanted, searches)));
    shift = Integer.numberOfLeadingZeros(cells) + 1;
    guide = new int[cells + 1];
  }

  /** Returns the share of the total that a word and a fraction after it stand for. */
  static double share(int word, double fraction) {
    return ((double) Integer.toUnsignedLong(word) + fraction) * 0x1p-32;
  }

  /** Takes the sums from the index {@code first} to {@code last}, both inclusive. */
  void fill(double[] sums, int first, int last, double total) {
    this.sums = sums;
    this.total = total;
    int cells = guide.length - 1;
    guide[0] = first;
    for (int cell = 1; cell < cells; cell++) {
      double target = share(cell << shift, 0) * total;
      int before = guide[cell - 1];
      guide[cell] = sums[before] > target ? before : search(before, last, target);
    }
    guide[cells] = last;
  }

  /**
   * Replaces some words by the indices of their sums.
   *
   * @param fractions gives the fraction after the word at a position, for the few that need it
   */
  void find(int[] words, int from, int to, IntToDoubleFunction fractions) {
    int[] bounds = guide;
    for (int i = from; i < to; i++) {
      int cell = words[i] >>> shift;
      int low = bounds[cell];
      int high = bounds[cell + 1];
      words[i] = low == high ? low : between(low, high, words[i], i, fractions);
    }
  }

  private int between(int low, int high, int word, int position, IntToDoubleFunction fractions) {
    int found = search(low, high, share(word, 0) * total);
    return found == high || sums[found] > share(word, 1) * total
        ? found
        : search(found, high, share(word, fractions.applyAsDouble(position)) * total);
  }

  private int search(int first, int last, double target) {
    int low = first;
    int high = last;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sums[middle] > target) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
