package org.isotensor.tck.internal.compute.reference;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.GridIndexing;
import org.isotensor.PadMode;

/** The operations of section 25, which lay out grids and give elements a new arrangement. */
public final class Arrangement {
  private Arrangement() {}

  public static Dense eye(DType dtype, int rows, int columns, long diagonal) {
    return Dense.ofReals(
        dtype, Dims.of(rows, columns), i -> i % columns - i / columns == diagonal ? 1 : 0);
  }

  /** Keeps the elements whose column less their row passes a test. */
  public static Dense diagonals(Dense x, LongPredicate kept) {
    int last = x.rank() - 1;
    return Dense.byIndex(
        x.dtype(), x.dims(), at -> kept.test(at[last] - at[last - 1]) ? x.cellAt(at) : 0);
  }

  /** Weighs the two ends in decimal arithmetic, which cannot overflow. */
  public static Expected linspace(DType dtype, double start, double stop, int count) {
    double spread = 8 * Rounding.unit(DType.FLOAT64) * Math.max(Math.abs(start), Math.abs(stop));
    return Expected.within(
        dtype,
        Dims.of(count),
        i -> {
          if (i == 0 || i == count - 1) {
            return new Estimate(i == 0 ? start : stop, 0);
          }
          double value =
              new BigDecimal(start)
                  .multiply(BigDecimal.valueOf(count - 1L - i))
                  .add(new BigDecimal(stop).multiply(BigDecimal.valueOf(i)))
                  .divide(BigDecimal.valueOf(count - 1L), MathContext.DECIMAL128)
                  .doubleValue();
          return new Estimate(value, spread + Rounding.unit(dtype) * Math.abs(value));
        });
  }

  public static List<Dense> meshgrid(List<Dense> vectors, GridIndexing indexing) {
    int[] dims = vectors.stream().mapToInt(Dense::size).toArray();
    boolean swaps = indexing == GridIndexing.CARTESIAN && dims.length > 1;
    return IntStream.range(0, dims.length)
        .mapToObj(
            i -> Dense.byIndex(vectors.get(i).dtype(), dims, at -> vectors.get(i).cell(at[i])))
        .map(grid -> swaps ? swapAxes(grid, 0, 1) : grid)
        .toList();
  }

  public static List<Dense> broadcastTogether(List<Dense> all) {
    int[] dims = all.stream().map(Dense::dims).reduce(Dims.of(), Dims::broadcast);
    return all.stream().map(x -> Movement.broadcastTo(x, dims)).toList();
  }

  public static Dense swapAxes(Dense x, int first, int second) {
    int[] order = Dims.with(Dims.allAxes(x.rank()), x.axis(first), second);
    return Movement.transpose(x, Dims.with(order, x.axis(second), first));
  }

  /** Takes the sources out of the list of axes, and puts them back in from the left. */
  public static Dense moveAxis(Dense x, int[] sources, int[] destinations) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, x.rank()).boxed().toList());
    order.removeAll(IntStream.of(sources).mapToObj(x::axis).toList());
    for (int place = 0; place < x.rank(); place++) {
      for (int i = 0; i < sources.length; i++) {
        if (x.axis(destinations[i]) == place) {
          order.add(place, sources[i]);
        }
      }
    }
    return Movement.transpose(x, order.stream().mapToInt(Integer::intValue).toArray());
  }

  public static List<Dense> unstack(Dense x, int axis) {
    int[] dims = Dims.splice(x.dims(), x.axis(axis), 1);
    return IntStream.range(0, x.dim(axis))
        .mapToObj(i -> Movement.select(x, axis, 1, unused -> i).reshape(dims))
        .toList();
  }

  public static Dense roll(Dense x, long shift, int axis) {
    int length = x.dim(axis);
    return Movement.select(x, axis, length, i -> Math.floorMod(i - shift % length, length));
  }

  /** Returns the entry that each entry of a repeated axis copies. */
  public static int[] repeated(int length, Dense counts) {
    return IntStream.range(0, length)
        .boxed()
        .flatMap(entry -> Collections.nCopies((int) counts.cellAt(entry), entry).stream())
        .mapToInt(Integer::intValue)
        .toArray();
  }

  public static Dense repeat(Dense x, Dense counts, int axis) {
    return select(x, axis, repeated(x.dim(axis), counts));
  }

  /** Returns the entry that each entry of a padded axis copies. */
  public static int[] padded(int length, int before, int after, PadMode mode) {
    return IntStream.range(-before, length + after).map(i -> inside(i, length, mode)).toArray();
  }

  /** Moves a place towards the axis, one mirroring or one turn at a time. */
  private static int inside(int place, int length, PadMode mode) {
    int last = length - 1;
    int entry = last == 0 ? 0 : place;
    while (entry < 0 || entry > last) {
      entry =
          switch (mode) {
            case REFLECT -> entry < 0 ? -entry : 2 * last - entry;
            case EDGE -> entry < 0 ? 0 : last;
            case WRAP -> entry < 0 ? entry + length : entry - length;
          };
    }
    return entry;
  }

  public static Dense pad(Dense x, int[] before, int[] after, PadMode mode) {
    Dense result = x;
    for (int axis = 0; axis < x.rank(); axis++) {
      result = select(result, axis, padded(x.dim(axis), before[axis], after[axis], mode));
    }
    return result;
  }

  private static Dense select(Dense x, int axis, int[] entries) {
    return Movement.select(x, axis, entries.length, i -> entries[i]);
  }
}
