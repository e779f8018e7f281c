package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.PrimitiveArrays;

/** The loops that move the elements of a convolution, over arrays of floats or of doubles. */
final class Loops {
  private Loops() {}

  /** Copies short rows, each a pitch after the one before. */
  static void copyRows(
      Object from, int start, int fromPitch, Object to, int at, int toPitch, int rows, int count) {
    if (count == 4 && from instanceof float[] source && to instanceof float[] target) {
      // The last planes of most networks are 2 by 2, and starting a copy takes longer than this.
      for (int i = 0; i < rows; i++, start += fromPitch, at += toPitch) {
        target[at] = source[start];
        target[at + 1] = source[start + 1];
        target[at + 2] = source[start + 2];
        target[at + 3] = source[start + 3];
      }
    } else {
      for (int i = 0; i < rows; i++) {
        PrimitiveArrays.copy(from, start + i * fromPitch, to, at + i * toPitch, count);
      }
    }
  }

  /** Sets {@code row[at + i] = 0} for each of the indices. */
  static void clear(Object row, int at, int[] indices) {
    if (row instanceof float[] floats) {
      for (int i : indices) {
        floats[at + i] = 0;
      }
    } else {
      double[] doubles = (double[]) row;
      for (int i : indices) {
        doubles[at + i] = 0;
      }
    }
  }

  /** Adds {@code from[start + i]} to {@code to[base + table[i]]}. */
  static void scatter(Object from, int start, Object to, int base, int[] table) {
    if (from instanceof float[] source && to instanceof float[] target) {
      for (int i = 0; i < table.length; i++) {
        target[base + table[i]] += source[start + i];
      }
    } else {
      double[] source = (double[]) from;
      double[] target = (double[]) to;
      for (int i = 0; i < table.length; i++) {
        target[base + table[i]] += source[start + i];
      }
    }
  }
}
