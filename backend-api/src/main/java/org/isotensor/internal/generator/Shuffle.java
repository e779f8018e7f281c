package org.isotensor.internal.generator;

import org.isotensor.internal.parallel.Workers;

/**
 * The Fisher-Yates shuffle. Partners are chosen in batches, so that the cache misses of many swaps
 * overlap, and a second thread chooses the next batch meanwhile.
 */
final class Shuffle {
  /** Enough work to repay waking a thread. */
  private static final int BATCH = 1 << 15;

  private final Partners partners;
  private int[] coming;
  private int comingCount;

  private Shuffle(int n, Philox philox) {
    partners = new Partners(n, philox);
    coming = new int[Math.min(n, BATCH)];
    comingCount = partners.next(coming);
  }

  /** Shuffles the first {@code n} entries of a primitive array. */
  static void inPlace(Object entries, int n, Philox philox, Workers workers) {
    new Shuffle(n, philox).run(entries, n - 1, workers);
  }

  private void run(Object entries, int first, Workers workers) {
    int[] spare = new int[comingCount < first ? BATCH : 0];
    int last = first;
    while (comingCount < last) {
      int[] batch = coming;
      int count = comingCount;
      coming = spare;
      swapAndChoose(entries, last, batch, count, workers);
      spare = batch;
      last -= count;
    }
    swap(entries, last, coming, comingCount);
  }

  private void swapAndChoose(Object entries, int last, int[] batch, int count, Workers workers) {
    workers.forEach(
        2,
        1,
        (start, end) -> {
          if (start == 0) {
            swap(entries, last, batch, count);
          }
          if (end == 2) {
            comingCount = partners.next(coming);
          }
        });
  }

  private static void swap(Object entries, int last, int[] partners, int count) {
    if (entries instanceof float[] floats) {
      swap(floats, last, partners, count);
    } else if (entries instanceof double[] doubles) {
      swap(doubles, last, partners, count);
    } else if (entries instanceof int[] ints) {
      swap(ints, last, partners, count);
    } else if (entries instanceof long[] longs) {
      swap(longs, last, partners, count);
    } else if (entries instanceof short[] shorts) {
      swap(shorts, last, partners, count);
    } else {
      swap((byte[]) entries, last, partners, count);
    }
  }

  private static void swap(float[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      float moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }

  private static void swap(double[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      double moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }

  private static void swap(int[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      int moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }

  private static void swap(long[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      long moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }

  private static void swap(short[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      short moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }

  private static void swap(byte[] x, int last, int[] partners, int count) {
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      byte moved = x[partner];
      x[partner] = x[last - i];
      x[last - i] = moved;
    }
  }
}
