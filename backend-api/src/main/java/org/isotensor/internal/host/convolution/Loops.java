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
    } else if (row instanceof double[] doubles) {
      for (int i : indices) {
        doubles[at + i] = 0;
      }
    } else {
      throw noLoop(row);
    }
  }

  /** Adds {@code from[start + i]} to {@code to[base + table[i]]}. */
  static void scatter(Object from, int start, Object to, int base, int[] table) {
    if (from instanceof float[] source && to instanceof float[] target) {
      for (int i = 0; i < table.length; i++) {
        target[base + table[i]] += source[start + i];
      }
    } else if (from instanceof double[] source && to instanceof double[] target) {
      for (int i = 0; i < table.length; i++) {
        target[base + table[i]] += source[start + i];
      }
    } else {
      throw noLoop(to);
    }
  }

  private static IllegalArgumentException noLoop(Object array) {
    return new IllegalArgumentException(
        "convolution has no loop for a " + array.getClass().getSimpleName());
  }
}
