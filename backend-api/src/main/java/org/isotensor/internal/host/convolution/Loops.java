package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.product.Sheet;

/** The loops that move the elements of a convolution, over arrays of floats or of doubles. */
final class Loops {
  private Loops() {}

  /** Copies between sheets in arrays, whose rows are dense and short. */
  static void copyRows(Sheet source, Sheet target) {
    if (source.columns() == 4
        && source.array() instanceof float[] from
        && target.array() instanceof float[] to) {
      // The last planes of most networks are 2 by 2, and starting a copy takes longer than this.
      for (int i = 0; i < source.rows(); i++) {
        int start = source.start(i);
        int at = target.start(i);
        to[at] = from[start];
        to[at + 1] = from[start + 1];
        to[at + 2] = from[start + 2];
        to[at + 3] = from[start + 3];
      }
    } else {
      Object from = source.array();
      Object to = target.array();
      for (int i = 0; i < source.rows(); i++) {
        PrimitiveArrays.copy(from, source.start(i), to, target.start(i), source.columns());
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
