package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Shape;

/** Row-major index arithmetic. No method changes its arguments. */
public final class Dims {
  private Dims() {}

  public static int[] of(int... dims) {
    return dims;
  }

  public static Shape shape(int... dims) {
    return Shape.of(longs(dims));
  }

  public static long[] longs(int... values) {
    return Arrays.stream(values).asLongStream().toArray();
  }

  public static int size(int[] dims) {
    int size = 1;
    for (int dim : dims) {
      size = Math.multiplyExact(size, dim);
    }
    return size;
  }

  public static int[] allAxes(int rank) {
    return IntStream.range(0, rank).toArray();
  }

  public static int[] with(int[] values, int position, int value) {
    return splice(values, position, 1, value);
  }

  /** Replaces {@code count} entries from {@code position} on. */
  public static int[] splice(int[] values, int position, int count, int... inserted) {
    int[] result = Arrays.copyOf(values, values.length - count + inserted.length);
    System.arraycopy(inserted, 0, result, position, inserted.length);
    int tail = position + count;
    System.arraycopy(values, tail, result, position + inserted.length, values.length - tail);
    return result;
  }

  public static int[] padWithOnes(int[] dims, int rank) {
    int missing = rank - dims.length;
    return IntStream.range(0, rank).map(a -> a < missing ? 1 : dims[a - missing]).toArray();
  }

  public static int[] broadcast(int[] a, int[] b) {
    int rank = Math.max(a.length, b.length);
    int[] left = padWithOnes(a, rank);
    int[] right = padWithOnes(b, rank);
    return IntStream.range(0, rank).map(i -> left[i] == 1 ? right[i] : left[i]).toArray();
  }

  public static int[] unravel(int flat, int[] dims) {
    int[] index = new int[dims.length];
    int rest = flat;
    for (int a = dims.length - 1; a >= 0; a--) {
      index[a] = rest % dims[a];
      rest /= dims[a];
    }
    return index;
  }

  /** Flattens an index as broadcasting reads it: extra axes and axes of length 1 are ignored. */
  public static int ravel(int[] index, int[] dims) {
    int extra = index.length - dims.length;
    int flat = 0;
    for (int a = 0; a < dims.length; a++) {
      flat = flat * dims[a] + (dims[a] == 1 ? 0 : index[a + extra]);
    }
    return flat;
  }
}
