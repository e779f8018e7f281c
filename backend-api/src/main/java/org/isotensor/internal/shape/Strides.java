package org.isotensor.internal.shape;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Where the elements of a tensor that is not empty lie among the row-major elements of a source:
 * from an origin, by a fixed distance along each axis. No distance is negative, and that of an axis
 * of length 1 is 0.
 */
public final class Strides {
  private final int origin;
  private final int[] dims;
  private final int[] strides;

  private Strides(int origin, int[] dims, int[] strides) {
    this.origin = origin;
    this.dims = dims;
    this.strides = strides;
    for (int axis = 0; axis < dims.length; axis++) {
      strides[axis] = dims[axis] == 1 ? 0 : strides[axis];
    }
  }

  public static Strides rowMajor(Shape shape) {
    int[] dims = shape.toIntArray();
    int[] strides = new int[dims.length];
    for (int axis = dims.length - 1, stride = 1; axis >= 0; stride *= dims[axis--]) {
      strides[axis] = stride;
    }
    return new Strides(0, dims, strides);
  }

  public int origin() {
    return origin;
  }

  public int[] dims() {
    return dims.clone();
  }

  public int[] strides() {
    return strides.clone();
  }

  /** A negative axis counts from the end. */
  public int dim(int axis) {
    return dims[axis < 0 ? axis + dims.length : axis];
  }

  /** A negative axis counts from the end. */
  public int stride(int axis) {
    return strides[axis < 0 ? axis + dims.length : axis];
  }

  public int rank() {
    return dims.length;
  }

  public Shape shape() {
    long[] longs = new long[dims.length];
    Arrays.setAll(longs, axis -> dims[axis]);
    return Shape.of(longs);
  }

  public long size() {
    long size = 1;
    for (int dim : dims) {
      size *= dim;
    }
    return size;
  }

  /** Makes axis {@code i} the present axis {@code order[i]}. */
  public Strides permute(int[] order) {
    int[] newDims = new int[order.length];
    int[] newStrides = new int[order.length];
    for (int axis = 0; axis < order.length; axis++) {
      newDims[axis] = dims[order[axis]];
      newStrides[axis] = strides[order[axis]];
    }
    return new Strides(origin, newDims, newStrides);
  }

  /** Reverses the order of the axes. */
  public Strides reversed() {
    return permute(IntStream.range(0, dims.length).map(axis -> dims.length - 1 - axis).toArray());
  }

  /** Swaps the last two axes. */
  public Strides swapped() {
    return permute(Permutation.swappingLastTwo(dims.length));
  }

  /** Takes {@code count} entries of an axis, all of them in range, by a positive step. */
  public Strides slice(int axis, long start, long step, long count) {
    int[] newDims = dims.clone();
    int[] newStrides = strides.clone();
    newDims[axis] = (int) count;
    newStrides[axis] = (int) (step * strides[axis]);
    return new Strides(origin + (int) (start * strides[axis]), newDims, newStrides);
  }

  public Strides broadcastTo(Shape shape) {
    int[] newStrides = new int[shape.rank()];
    System.arraycopy(strides, 0, newStrides, newStrides.length - dims.length, dims.length);
    return new Strides(origin, shape.toIntArray(), newStrides);
  }

  /** Undoes broadcasting: the axes that repeat get the length 1. */
  public Strides unrepeated() {
    int[] own = new int[dims.length];
    Arrays.setAll(own, axis -> strides[axis] == 0 ? 1 : dims[axis]);
    return new Strides(origin, own, strides.clone());
  }

  /** Returns the same elements under a shape of their size, or null if no strides give them. */
  public @Nullable Strides reshape(Shape shape) {
    int[] newDims = shape.toIntArray();
    int[] newStrides = new int[newDims.length];
    int old = dims.length - 1;
    // What is left of a stretch of evenly spaced elements, and their distance.
    long length = 1;
    long stride = 0;
    for (int axis = newDims.length - 1; axis >= 0; axis--) {
      for (; length % newDims[axis] != 0; old--) {
        if (length == 1) {
          stride = strides[old];
        } else if (dims[old] > 1 && strides[old] != stride * length) {
          return null;
        }
        length *= dims[old];
      }
      newStrides[axis] = (int) stride;
      stride *= newDims[axis];
      length /= newDims[axis];
    }
    return new Strides(origin, newDims, newStrides);
  }

  /** Returns how many of these elements follow each other both here and in the source. */
  public int run() {
    int run = 1;
    for (int axis = dims.length - 1; axis >= 0; axis--) {
      if (dims[axis] > 1 && strides[axis] != run) {
        break;
      }
      run *= dims[axis];
    }
    return run;
  }

  /** Returns whether these are all elements of a source of that size, in their order. */
  public boolean isWhole(long sourceSize) {
    return size() == sourceSize && run() == sourceSize;
  }

  /** Returns the permutation that puts the axes into the source's order. */
  public int[] sourceOrder() {
    return IntStream.range(0, dims.length)
        .boxed()
        .sorted(
            Comparator.comparingLong(axis -> strides[axis] == 0 ? Long.MIN_VALUE : -strides[axis]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** Returns whether the columns of the last two axes are more compact than their rows. */
  public boolean isColumnMajor() {
    return stride(-2) != 0 && stride(-2) < stride(-1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Strides that
        && origin == that.origin
        && Arrays.equals(dims, that.dims)
        && Arrays.equals(strides, that.strides);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(new int[] {origin, Arrays.hashCode(dims), Arrays.hashCode(strides)});
  }
}
