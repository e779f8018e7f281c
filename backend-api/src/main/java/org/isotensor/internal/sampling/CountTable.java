package org.isotensor.internal.sampling;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.PrimitiveArrays;

/**
 * A whole walk of one narrow law. The top bits of a word name a cell, and nearly all cells lie
 * within one count, so nearly all elements cost one look and only the upper half of their word.
 */
final class CountTable {
  /** So many cells stay in the nearest cache. */
  private static final int MOST_CELLS = 1 << 12;

  private final double[] totals;

  /** An array of the dtype, with the element for each number of steps. */
  private final Object elements;

  private final int shift;

  /** For each cell, the steps of its first word. Their complement marks a cell of mixed counts. */
  private final int[] cells;

  /** The same as float32 elements, for which one pass then does all. Empty for other dtypes. */
  private final float[] floatCells;

  private final int[] steps;

  /** Takes the most elements of a tile, which are at least 2. */
  CountTable(CountLaw law, DType dtype, int capacity) {
    Walk walk = law.walk();
    totals = walk.totals();
    double[] counts = new double[totals.length + 1];
    Arrays.setAll(counts, step -> law.value(walk.countAt(step)));
    elements = PrimitiveArrays.allocate(dtype, counts.length);
    Cast.convert(DType.FLOAT64, counts, 0, dtype, elements, 0, counts.length);

    cells = new int[Integer.highestOneBit(Math.min(capacity, MOST_CELLS))];
    shift = Character.SIZE - Integer.numberOfTrailingZeros(cells.length);
    floatCells = new float[elements instanceof float[] ? cells.length : 0];
    steps = new int[elements instanceof float[] ? 0 : capacity];
    fillCells();
  }

  private void fillCells() {
    int wordShift = shift + Character.SIZE;
    for (int cell = 0, step = 0; cell < cells.length; cell++) {
      step = stepsFor(cell << wordShift, step);
      boolean isMixed = !endsAt(step, ((cell + 1) << wordShift) - 1);
      cells[cell] = isMixed ? ~step : step;
      if (elements instanceof float[] floats) {
        floatCells[cell] = isMixed ? -1 : floats[step];
      }
    }
  }

  /**
   * Writes the elements for the upper halves of some words.
   *
   * @param lowerHalves gives the rest of the word at a position, for the few that need it
   */
  void find(char[] halves, int count, IntUnaryOperator lowerHalves, Object to) {
    if (to instanceof float[] floats) {
      for (int i = 0; (i = look(floatCells, shift, halves, i, count, floats)) < count; i++) {
        floats[i] = ((float[]) elements)[search(halves, i, lowerHalves)];
      }
    } else {
      for (int i = 0; (i = look(cells, shift, halves, i, count, steps)) < count; i++) {
        steps[i] = search(halves, i, lowerHalves);
      }
      PrimitiveArrays.pick(elements, 0, steps, 0, to, 0, count);
    }
  }

  /** Copies cells up to the first mixed one, and returns its position, or else {@code end}. */
  private static int look(int[] cells, int shift, char[] halves, int start, int end, int[] to) {
    for (int i = start; i < end; i++) {
      if ((to[i] = cells[halves[i] >>> shift]) < 0) {
        return i;
      }
    }
    return end;
  }

  private static int look(float[] cells, int shift, char[] halves, int start, int end, float[] to) {
    for (int i = start; i < end; i++) {
      if ((to[i] = cells[halves[i] >>> shift]) < 0) {
        return i;
      }
    }
    return end;
  }

  private int search(char[] halves, int position, IntUnaryOperator lowerHalves) {
    int upper = halves[position] << Character.SIZE;
    int least = stepsFor(upper, ~cells[halves[position] >>> shift]);
    return endsAt(least, upper | Character.MAX_VALUE)
        ? least
        : stepsFor(upper | lowerHalves.applyAsInt(position), least);
  }

  private int stepsFor(int word, int least) {
    int step = least;
    while (!endsAt(step, word)) {
      step++;
    }
    return step;
  }

  /** Returns whether the walk for a word takes at most so many steps. */
  private boolean endsAt(int step, int word) {
    return step == totals.length || totals[step] > Walk.shareOf(word);
  }
}
