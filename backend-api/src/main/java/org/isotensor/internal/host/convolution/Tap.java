package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.movement.Accumulation;
import org.jspecify.annotations.Nullable;

/** The pixels that one tap reads at a block of positions, in any channel. */
final class Tap {
  static final int PADDING = -1;

  /** From the first pixel that it reads to the last. */
  final Range reach;

  /** The positions at which it reads the padding. */
  private final int[] holes;

  /** The first position at which it does not. */
  private final int first;

  /**
   * For each position, an index into the reach. It is null if the pixels advance with the
   * positions, as they do if a convolution keeps the size of its images: then one copy reads all.
   */
  private final int @Nullable [] table;

  /** Takes the pixel for each position, which are rising but for the padding. */
  Tap(int[] pixels) {
    int start = 0;
    int end = pixels.length;
    while (start < end && pixels[start] == PADDING) {
      start++;
    }
    while (start < end && pixels[end - 1] == PADDING) {
      end--;
    }
    this.first = start < end ? start : 0;
    this.reach = start < end ? Range.between(pixels[start], pixels[end - 1] + 1) : new Range(0, 0);
    int padded = 0;
    boolean isShift = true;
    for (int i = 0; i < pixels.length; i++) {
      padded += pixels[i] == PADDING ? 1 : 0;
      isShift &= pixels[i] == PADDING || pixels[i] - reach.start() == i - first;
    }
    this.holes = new int[padded];
    for (int i = 0, found = 0; found < padded; i++) {
      if (pixels[i] == PADDING) {
        holes[found++] = i;
      }
    }
    this.table = isShift ? null : table(pixels, reach);
  }

  /** Copies the pixels, whose reach begins at {@code start}, to a row. */
  void unfold(Object pixels, int start, Object row, int at) {
    if (table == null) {
      PrimitiveArrays.copy(pixels, start, row, at + first, reach.count());
    } else {
      PrimitiveArrays.pick(pixels, start, table, 0, row, at, table.length);
    }
    Loops.clear(row, at, holes);
  }

  /** Adds a row to the pixels, and spoils it. Adding 0 changes no sum that started at 0. */
  void fold(Object row, int at, Object pixels, int start) {
    Loops.clear(row, at, holes);
    if (table == null) {
      Accumulation.add(row, at + first, pixels, start, 1, reach.count());
    } else {
      Loops.scatter(row, at, pixels, start, table);
    }
  }

  /** Sets the index of each position's pixel, given that of the reach, or else {@link #PADDING}. */
  void locate(int start, int[] indices) {
    for (int i = 0; i < indices.length; i++) {
      indices[i] = start + (table == null ? i - first : table[i]);
    }
    for (int hole : holes) {
      indices[hole] = PADDING;
    }
  }

  /** Holes get different pixels, since additions to one pixel would wait for each other. */
  private static int[] table(int[] pixels, Range reach) {
    int[] table = new int[pixels.length];
    for (int i = 0; i < table.length; i++) {
      table[i] = pixels[i] == PADDING ? Math.min(i, reach.count() - 1) : pixels[i] - reach.start();
    }
    return table;
  }
}
