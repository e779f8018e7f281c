package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The operations that only copy elements to other places. */
public final class Movement {
  private Movement() {}

  public static Dense broadcastTo(Dense x, int... dims) {
    return Arrays.equals(x.dims(), dims) ? x : Dense.byIndex(x.dtype(), dims, x::cellAt);
  }

  public static Dense transpose(Dense x) {
    return transpose(x, IntStream.range(0, x.rank()).map(a -> -1 - a).toArray());
  }

  public static Dense transpose(Dense x, int... permutation) {
    if (Arrays.equals(permutation, Dims.allAxes(x.rank()))) {
      return x;
    }
    int[] dims = Arrays.stream(permutation).map(x::dim).toArray();
    int[] strides = Arrays.stream(permutation).map(axis -> stride(x, axis)).toArray();
    return Dense.ofCells(
        x.dtype(),
        dims,
        flat -> {
          int source = 0;
          for (int a = dims.length - 1, rest = flat; a >= 0; rest /= dims[a--]) {
            source += rest % dims[a] * strides[a];
          }
          return x.cell(source);
        });
  }

  /** Returns how far apart the entries of an axis lie. */
  private static int stride(Dense x, int axis) {
    return Dims.size(Dims.splice(x.dims(), 0, x.axis(axis) + 1));
  }

  /** Python's {@code start:stop:step}. */
  public static Dense slice(Dense x, int axis, long start, long stop, long step) {
    int length = x.dim(axis);
    long first = clamp(start, length, step);
    long span = clamp(stop, length, step) - first;
    long count = Long.signum(span) == Long.signum(step) ? (span - Long.signum(step)) / step + 1 : 0;
    return select(x, axis, (int) count, i -> (int) (first + i * step));
  }

  private static long clamp(long bound, int length, long step) {
    long lowest = step < 0 ? -1 : 0;
    return Math.max(lowest, Math.min(lowest + length, bound < 0 ? bound + length : bound));
  }

  /** Returns {@code count} entries of an axis, where entry i is {@code source(i)} of {@code x}. */
  public static Dense select(Dense x, int axis, int count, IntUnaryOperator source) {
    int a = x.axis(axis);
    int length = x.dim(a);
    int inner = stride(x, a);
    return Dense.ofCells(
        x.dtype(),
        Dims.with(x.dims(), a, count),
        i -> {
          int entry = i / inner;
          return x.cell(
              (entry / count * length + source.applyAsInt(entry % count)) * inner + i % inner);
        });
  }

  public static Dense flip(Dense x, int... axes) {
    Dense result = x;
    for (int axis : axes) {
      result = select(result, axis, x.dim(axis), i -> x.dim(axis) - 1 - i);
    }
    return result;
  }

  public static Dense tile(Dense x, int... repeats) {
    int rank = Math.max(x.rank(), repeats.length);
    int[] dims = Dims.padWithOnes(x.dims(), rank);
    int[] times = Dims.padWithOnes(repeats, rank);
    Dense result = x.reshape(dims);
    for (int a = 0; a < rank; a++) {
      int length = dims[a];
      result = select(result, a, length * times[a], i -> i % length);
    }
    return result;
  }

  public static Dense expandDims(Dense x, int axis) {
    return x.reshape(Dims.splice(x.dims(), Math.floorMod(axis, x.rank() + 1), 0, 1));
  }

  public static Dense concat(List<Dense> parts, int axis) {
    Dense first = parts.get(0);
    int a = first.axis(axis);
    int length = parts.stream().mapToInt(part -> part.dim(a)).sum();
    return Dense.byIndex(
        first.dtype(),
        Dims.with(first.dims(), a, length),
        index -> {
          int part = 0;
          while (index[a] >= parts.get(part).dim(a)) {
            index[a] -= parts.get(part++).dim(a);
          }
          return parts.get(part).cellAt(index);
        });
  }

  public static Dense stack(List<Dense> parts, int axis) {
    return concat(parts.stream().map(part -> expandDims(part, axis)).toList(), axis);
  }

  /** Surrounds {@code x} with the only element of {@code value}. */
  public static Dense pad(Dense x, int[] before, int[] after, Dense value) {
    return Dense.byIndex(
        x.dtype(),
        IntStream.range(0, x.rank()).map(a -> before[a] + x.dim(a) + after[a]).toArray(),
        index -> {
          for (int a = 0; a < index.length; a++) {
            index[a] -= before[a];
            if (index[a] < 0 || index[a] >= x.dim(a)) {
              return value.cell(0);
            }
          }
          return x.cellAt(index);
        });
  }

  public static Dense diag(Dense x) {
    int n = Math.min(x.dim(0), x.dim(-1));
    return x.rank() == 1
        ? Dense.byIndex(x.dtype(), Dims.of(n, n), at -> at[0] == at[1] ? x.cell(at[0]) : 0)
        : Dense.ofCells(x.dtype(), Dims.of(n), i -> x.cellAt(i, i));
  }

  public static Dense where(Dense condition, Dense ifTrue, Dense ifFalse) {
    return Dense.byIndex(
        ifTrue.dtype(),
        Dims.broadcast(condition.dims(), Dims.broadcast(ifTrue.dims(), ifFalse.dims())),
        index -> (condition.cellAt(index) != 0 ? ifTrue : ifFalse).cellAt(index));
  }
}
