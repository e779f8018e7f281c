package org.isotensor.internal.host.pooling;

import java.util.Arrays;

/**
 * The weighted sums along one axis, from {@code [outer, pixels, inner]} to {@code [outer,
 * positions, inner]} in each plane, and their adjoint. Every sum starts at 0, and takes its terms
 * in rising order.
 */
record Pass(Taps taps, int outer, int inner) {
  void gather(int planes, double[] from, double[] to) {
    for (int slab = 0; slab < planes * outer; slab++) {
      int pixel = slab * taps.pixels * inner;
      int position = slab * taps.positions * inner;
      if (inner == 1) {
        gatherRow(from, pixel, to, position);
      } else {
        gatherRows(from, pixel, to, position);
      }
    }
  }

  void spread(int planes, double[] from, double[] to) {
    Arrays.fill(to, 0, planes * outer * taps.pixels * inner, 0);
    for (int slab = 0; slab < planes * outer; slab++) {
      int pixel = slab * taps.pixels * inner;
      int position = slab * taps.positions * inner;
      if (inner == 1) {
        spreadRow(from, position, to, pixel);
      } else {
        spreadRows(from, position, to, pixel);
      }
    }
  }

  /** The first two taps stand outside the loop, which most windows then never enter. */
  private void gatherRow(double[] from, int pixel, double[] to, int position) {
    int[] first = taps.first;
    int[] end = taps.end;
    for (int p = 0; p < first.length; p++) {
      int i = pixel + first[p];
      int stop = pixel + end[p];
      double sum = 0 + weight(p, 0) * from[i];
      if (i + 1 < stop) {
        sum += weight(p, 1) * from[i + 1];
        for (int j = i + 2; j < stop; j++) {
          sum += from[j];
        }
      }
      to[position + p] = sum;
    }
  }

  private void spreadRow(double[] from, int position, double[] to, int pixel) {
    int[] first = taps.first;
    int[] end = taps.end;
    for (int p = 0; p < first.length; p++) {
      int i = pixel + first[p];
      int stop = pixel + end[p];
      double value = from[position + p];
      to[i] += weight(p, 0) * value;
      if (i + 1 < stop) {
        to[i + 1] += weight(p, 1) * value;
        for (int j = i + 2; j < stop; j++) {
          to[j] += value;
        }
      }
    }
  }

  private void gatherRows(double[] from, int pixel, double[] to, int position) {
    for (int p = 0; p < taps.positions; p++) {
      int row = pixel + taps.first[p] * inner;
      int at = position + p * inner;
      int done = Math.min(2, taps.count(p));
      if (done == 2) {
        blend(from, row, weight(p, 0), weight(p, 1), to, at);
      } else {
        Arrays.fill(to, at, at + inner, 0);
        add(from, row, weight(p, 0), to, at);
      }
      for (int tap = done; tap < taps.count(p); tap++) {
        add(from, row + tap * inner, 1, to, at);
      }
    }
  }

  private void spreadRows(double[] from, int position, double[] to, int pixel) {
    for (int p = 0; p < taps.positions; p++) {
      for (int tap = 0; tap < taps.count(p); tap++) {
        add(from, position + p * inner, weight(p, tap), to, pixel + (taps.first[p] + tap) * inner);
      }
    }
  }

  private void blend(double[] from, int row, double upper, double lower, double[] to, int at) {
    for (int i = 0; i < inner; i++) {
      to[at + i] = 0 + upper * from[row + i] + lower * from[row + inner + i];
    }
  }

  private void add(double[] from, int row, double weight, double[] to, int at) {
    for (int i = 0; i < inner; i++) {
      to[at + i] += weight * from[row + i];
    }
  }

  private double weight(int position, int tap) {
    double[] weights = taps.weights;
    return weights == null ? 1 : weights[2 * position + tap];
  }
}
