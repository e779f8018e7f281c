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
  /** Work on the results from {@code at} on, whose windows lie in the rows that start there. */
  @FunctionalInterface
  private interface RowOfWindows {
    void run(int at, int top, int middle, int bottom);
  }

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
          forEachRow(
              tile, (at, top, middle, bottom) -> maximaOfRow(from, top, middle, bottom, to, at));
          tile.write(to, pooled, planes.positions);
        });
  }

  void spread(Elements pooled, Elements guide, Elements images) {
    planes.forEachTile(
        tile -> {
          float[] from = (float[]) tile.read(pooled, planes.positions);
          int[] keys = (int[]) tile.array(DType.INT32, planes.pixels);
          toKeys((float[]) tile.read(guide, planes.pixels), keys, tile.planes * planes.pixels);
          int[] chosen = (int[]) tile.array(DType.INT32, planes.positions);
          int[] corners = (int[]) tile.array(DType.INT32, planes.positions);
          forEachRow(
              tile,
              (at, top, middle, bottom) -> choose(keys, top, middle, bottom, chosen, corners, at));
          double[] to = tile.zeros(planes.pixels);
          share(from, chosen, corners, tile.planes * planes.positions, to);
          tile.write(to, images.widened(), planes.pixels);
        });
  }

  private void forEachRow(Tile tile, RowOfWindows work) {
    int width = columns.pixels;
    for (int plane = 0, at = 0; plane < tile.planes; plane++) {
      for (int y = 0; y < rows.positions; y++, at += columns.positions) {
        int top = plane * planes.pixels + rows.first[y] * width;
        int bottom = top + (rows.count(y) - 1) * width;
        work.run(at, top, top + min(width, bottom - top), bottom);
      }
    }
  }

  private void maximaOfRow(float[] x, int top, int middle, int bottom, float[] to, int at) {
    int[] first = columns.first;
    int[] end = columns.end;
    for (int p = 0; p < first.length; p++) {
      int a = first[p];
      int c = end[p] - 1;
      float best = max(max(x[top + a], x[top + c]), max(x[bottom + a], x[bottom + c]));
      if (isWide) {
        int b = min(a + 1, c);
        float across = max(max(x[middle + a], x[middle + b]), x[middle + c]);
        best = max(max(best, across), max(x[top + b], x[bottom + b]));
      }
      to[at + p] = best;
    }
  }

  /** Finds the taps that have each window's maximum, and the window's first pixel. */
  private void choose(
      int[] keys, int top, int middle, int bottom, int[] chosen, int[] corners, int at) {
    int inRows = TAPS_IN_ROWS[top == bottom ? 1 : middle == bottom ? 2 : SIDE];
    for (int p = 0; p < columns.positions; p++) {
      int a = columns.first[p];
      int c = columns.end[p] - 1;
      int beaten =
          isWide
              ? beatenOfNine(keys, top, middle, bottom, a, c)
              : beatenOfFour(keys[top + a], keys[top + c], keys[middle + a], keys[middle + c]);
      chosen[at + p] = ~beaten & inRows & TAPS_IN_COLUMNS[c - a + 1];
      corners[at + p] = top + a;
    }
  }

  private void share(float[] from, int[] chosen, int[] corners, int count, double[] to) {
    for (int i = 0; i < count; i++) {
      int taps = chosen[i];
      if ((taps & (taps - 1)) == 0) {
        to[corners[i] + offsets[Integer.numberOfTrailingZeros(taps)]] += from[i];
      } else {
        double share = (double) from[i] / Integer.bitCount(taps);
        for (; taps != 0; taps &= taps - 1) {
          to[corners[i] + offsets[Integer.numberOfTrailingZeros(taps)]] += share;
        }
      }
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
    return (int) (((long) key - best) >>> 63);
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
