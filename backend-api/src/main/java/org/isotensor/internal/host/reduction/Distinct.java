package org.isotensor.internal.host.reduction;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** The distinct values among some elements, numbered in ascending order. Each NaN is its own. */
public final class Distinct {
  public static final Distinct NONE = new Distinct(new long[0], new int[0], new int[0], 0);

  /** The elements' indices in ascending order, in the low halves. */
  private final long[] order;

  /** Where in that order each value starts. */
  private final int[] starts;

  private final int[] values;
  private final int size;

  private Distinct(long[] order, int[] starts, int[] values, int size) {
    this.order = order;
    this.starts = starts;
    this.values = values;
    this.size = size;
  }

  public static Distinct of(Workers workers, Elements x) {
    SortKeys view = SortKeys.ascending(x);
    long[] keys = (long[]) view.readWhole(workers);
    long[] order = Ordering.order(keys);
    int[] starts = new int[keys.length];
    int[] values = new int[keys.length];
    int size = 0;
    long previous = 0;
    for (int place = 0; place < order.length; place++) {
      int index = (int) order[place];
      if (place == 0 || keys[index] != previous || view.isNaN(previous)) {
        starts[size++] = place;
        previous = keys[index];
      }
      values[index] = size - 1;
    }
    return new Distinct(order, starts, values, size);
  }

  public int size() {
    return size;
  }

  /** Returns the index of the first element that has a value. */
  public long first(long value) {
    return (int) order[starts[(int) value]];
  }

  public long count(long value) {
    int next = (int) value + 1;
    return (next == size ? order.length : starts[next]) - (long) starts[(int) value];
  }

  public long valueOf(long element) {
    return values[(int) element];
  }
}
