package org.isotensor.internal.host.pooling;

import static java.lang.Math.max;
import static java.lang.Math.min;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;

/**
 * {@link MaxPooling} of float32 for the usual windows, of at most 3 by 3, with the same bits. It
 * has no loop over a window, and compares without a branch. A window that is smaller reads its last
 * row or column again.
 */
final class SmallMaxPooling {
  private static final int SIDE = 3;

  // Bit 3 * y + x stands for a tap. These are the taps of a window with so many rows, or columns.
  private static final int[] TAPS_IN_ROWS = {0, 0b000_000_111, 0b000_111_111, 0b111_111_111};
  private static final int[] TAPS_IN_COLUMNS = {0, 0b001_001_001, 0b011_011_011, 0b111_111_111};

  private static final int LEAST_NAN = Float.floatToRawIntBits(Float.POSITIVE_INFINITY) + 1;

  private final Planes planes;
  private final Taps rows;
  private final Taps columns;
  private final boolean isWide;

  /** How far each tap lies from a window's first pixel. */
  private final int[] offsets = new int[SIDE * SIDE];

  SmallMaxPooling(Planes planes) {
    this.planes = planes;
    this.rows = planes.axes.get(0);
    this.columns = planes.axes.get(1);
    this.isWide = max(rows.widest(), columns.widest()) == SIDE;
    for (int tap = 0; tap < offsets.length; tap++) {
      offsets[tap] = tap / SIDE * columns.pixels + tap % SIDE;
    }
  }

  static boolean takes(Planes planes) {
    return planes.axes.size() == 2 && planes.axes.stream().allMatch(axis -> axis.widest() <= SIDE);
  }

  void maxima(Elements images, Elements pooled) {
    planes.forEachTile(
        tile -> {
          float[] from = (float[]) tile.read(images, planes.pixels);
          float[] to = (float[]) tile.array(DType.FLOAT32, planes.positions);
          for (int row = 0; row < tile.planes * rows.positions; row++) {
            maximaOfRow(from, row, to);
          }
          tile.write(to, pooled, planes.positions);
        });
  }

  void spread(Elements pooled, Elements guide, Elements images) {
    planes.forEachTile(
        tile -> {
          float[] from = (float[]) tile.read(pooled, planes.positions);
          int[] keys = (int[]) tile.array(DType.INT32, planes.pixels);
          toKeys((float[]) tile.read(guide, planes.pixels), keys, tile.planes * planes.pixels);
          double[] to = tile.zeros(planes.pixels);
          for (int row = 0; row < tile.planes * rows.positions; row++) {
            spreadRow(from, keys, row, to);
          }
          tile.write(to, images.widened(), planes.pixels);
        });
  }

  private void maximaOfRow(float[] x, int row, float[] to) {
    int top = rowStart(row, 0);
    int middle = rowStart(row, 1);
    int bottom = rowStart(row, 2);
    int[] first = columns.first;
    int[] end = columns.end;
    int at = row * first.length;
    for (int p = 0; p < first.length; p++) {
      int a = first[p];
      int c = end[p] - 1;
      int b = min(a + 1, c);
      float best = max(max(x[top + a], x[top + b]), max(x[middle + a], x[middle + b]));
      if (isWide) {
        float below = max(max(x[bottom + a], x[bottom + b]), x[bottom + c]);
        best = max(max(best, below), max(x[top + c], x[middle + c]));
      }
      to[at + p] = best;
    }
  }

  private void spreadRow(float[] from, int[] keys, int row, double[] to) {
    int top = rowStart(row, 0);
    int middle = rowStart(row, 1);
    int bottom = rowStart(row, 2);
    int inRows = TAPS_IN_ROWS[rows.count(row % rows.positions)];
    int[] first = columns.first;
    int[] end = columns.end;
    int at = row * first.length;
    for (int p = 0; p < first.length; p++) {
      int a = first[p];
      int c = end[p] - 1;
      int beaten =
          isWide
              ? beatenOfNine(keys, top, middle, bottom, a, c)
              : beatenOfFour(keys[top + a], keys[top + c], keys[middle + a], keys[middle + c]);
      int chosen = ~beaten & inRows & TAPS_IN_COLUMNS[c - a + 1];
      double share = (double) from[at + p] / Integer.bitCount(chosen);
      do {
        to[top + a + offsets[Integer.numberOfTrailingZeros(chosen)]] += share;
        chosen &= chosen - 1;
      } while (chosen != 0);
    }
  }

  private static int beatenOfFour(int k0, int k1, int k3, int k4) {
    int best = max(max(k0, k1), max(k3, k4));
    return beaten(k0, best) | beaten(k1, best) << 1 | beaten(k3, best) << 3 | beaten(k4, best) << 4;
  }

  private static int beatenOfNine(int[] keys, int top, int middle, int bottom, int a, int c) {
    int b = min(a + 1, c);
    int best =
        max(
            max(largest(keys, top, a, b, c), largest(keys, middle, a, b, c)),
            largest(keys, bottom, a, b, c));
    return beaten(keys, top, a, b, c, best)
        | beaten(keys, middle, a, b, c, best) << SIDE
        | beaten(keys, bottom, a, b, c, best) << (2 * SIDE);
  }

  private static int largest(int[] keys, int row, int a, int b, int c) {
    return max(max(keys[row + a], keys[row + b]), keys[row + c]);
  }

  private static int beaten(int[] keys, int row, int a, int b, int c, int best) {
    return beaten(keys[row + a], best)
        | beaten(keys[row + b], best) << 1
        | beaten(keys[row + c], best) << 2;
  }

  /** Returns 1 if a key is not the best, else 0. */
  private static int beaten(int key, int best) {
    return ((key - best) | (best - key)) >>> 31;
  }

  /** Returns where a window's row starts, for a row of the result that counts across planes. */
  private int rowStart(int row, int tap) {
    int y = row % rows.positions;
    return row / rows.positions * planes.pixels
        + min(rows.first[y] + tap, rows.end[y] - 1) * columns.pixels;
  }

  /** Makes integers in the order of the floats, with one for both zeros and the largest for NaN. */
  private static void toKeys(float[] x, int[] keys, int count) {
    for (int i = 0; i < count; i++) {
      keys[i] = Float.floatToRawIntBits(x[i]);
    }
    // Apart from the first loop, this one becomes vector code.
    for (int i = 0; i < count; i++) {
      int excess = (keys[i] & Integer.MAX_VALUE) - LEAST_NAN;
      int isNumber = excess >> 31;
      int isNegative = (keys[i] >> 31) & isNumber;
      keys[i] = (((excess & isNumber) + LEAST_NAN) ^ isNegative) - isNegative;
    }
  }
}
