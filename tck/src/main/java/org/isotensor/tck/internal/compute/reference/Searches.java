package org.isotensor.tck.internal.compute.reference;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Side;

/** Searches and sets, by looking at every element. */
public final class Searches {
  private Searches() {}

  public static Dense searchSorted(Dense sorted, Dense values, Side side) {
    int length = sorted.dim(-1);
    return Dense.ofCells(
        DType.INT64,
        values.dims(),
        i -> {
          int start = sorted.rank() == 1 ? 0 : i / values.dim(-1) * length;
          return IntStream.range(start, start + length)
              .filter(j -> compare(sorted, j, values, i) < (side == Side.LEFT ? 0 : 1))
              .count();
        });
  }

  public static Dense isIn(Dense x, Dense candidates) {
    return Dense.ofBooleans(
        x.dims(),
        i -> IntStream.range(0, candidates.size()).anyMatch(j -> equal(x, i, candidates, j)));
  }

  /** Returns a row for each axis. */
  public static Dense nonzero(Dense x) {
    int[] found = IntStream.range(0, x.size()).filter(i -> x.real(i) != 0).toArray();
    return Dense.ofCells(
        DType.INT64,
        Dims.of(x.rank(), found.length),
        i -> Dims.unravel(found[i % found.length], x.dims())[i / found.length]);
  }

  public static Dense uniqueValues(Dense x) {
    int[] firsts = firsts(x);
    return Dense.ofCells(x.dtype(), Dims.of(firsts.length), i -> x.cell(firsts[i]));
  }

  public static Dense uniqueIndices(Dense x) {
    return Dense.integers(DType.INT64, Dims.longs(firsts(x)));
  }

  public static Dense uniqueInverse(Dense x) {
    int[] firsts = firsts(x);
    return Dense.ofCells(
        DType.INT64,
        x.dims(),
        i ->
            IntStream.range(0, firsts.length)
                .filter(value -> belong(x, i, firsts[value]))
                .findFirst()
                .orElseThrow());
  }

  public static Dense uniqueCounts(Dense x) {
    int[] firsts = firsts(x);
    return Dense.ofCells(
        DType.INT64,
        Dims.of(firsts.length),
        value -> IntStream.range(0, x.size()).filter(i -> belong(x, i, firsts[value])).count());
  }

  /** Returns the indices of the elements that equal no earlier one, in ascending order. */
  private static int[] firsts(Dense x) {
    Comparator<Integer> ascending = (i, j) -> compare(x, i, x, j);
    return IntStream.range(0, x.size())
        .filter(i -> IntStream.range(0, i).noneMatch(j -> equal(x, i, x, j)))
        .boxed()
        .sorted(ascending)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static boolean belong(Dense x, int i, int j) {
    return i == j || equal(x, i, x, j);
  }

  private static boolean equal(Dense a, int i, Dense b, int j) {
    return a.dtype().isFloat() ? a.real(i) == b.real(j) : a.cell(i) == b.cell(j);
  }

  /** Double.compare puts NaN last, and adding 0.0 makes the two zeros one. */
  static int compare(Dense a, int i, Dense b, int j) {
    return a.dtype().isFloat()
        ? Double.compare(a.real(i) + 0.0, b.real(j) + 0.0)
        : Long.compare(a.cell(i), b.cell(j));
  }
}
