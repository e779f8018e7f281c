package org.isotensor.internal.host.elements;

import java.util.Arrays;
import org.isotensor.Shape;

/** A view that steps through other elements by a fixed distance along each of its axes. */
public final class Strided extends Elements {
  private final Elements base;
  private final int origin;
  private final int[] dims;
  private final int[] strides;

  /** Drops axes of length 1 and joins those that continue each other, to make the runs long. */
  private Strided(Elements base, int size, int origin, int[] dims, int[] strides) {
    super(base.dtype(), size);
    this.base = base;
    this.origin = origin;
    int[] joinedDims = new int[dims.length + 1];
    int[] joinedStrides = new int[dims.length + 1];
    int last = 0;
    joinedDims[0] = 1;
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] > 1) {
        if (joinedDims[last] > 1 && joinedStrides[last] != (long) strides[axis] * dims[axis]) {
          joinedDims[++last] = 1;
        }
        joinedDims[last] *= dims[axis];
        joinedStrides[last] = strides[axis];
      }
    }
    this.dims = Arrays.copyOf(joinedDims, last + 1);
    this.strides = Arrays.copyOf(joinedStrides, last + 1);
  }

  public static Strided of(Elements base, int origin, int[] dims, int[] strides) {
    int size = 1;
    for (int dim : dims) {
      size *= dim;
    }
    return new Strided(base, size, origin, dims, strides);
  }

  public static Elements broadcast(Elements x, Shape shape, Shape result) {
    if (shape.size() == result.size()) {
      return x;
    }
    int[] dims = shape.toIntArray();
    int[] strides = rowMajorStrides(dims);
    for (int axis = 0; axis < dims.length; axis++) {
      strides[axis] = dims[axis] == 1 ? 0 : strides[axis];
    }
    return of(x, 0, result.toIntArray(), strides);
  }

  public static Elements repeat(Elements scalar, int count) {
    return of(scalar, 0, new int[] {count}, new int[] {0});
  }

  /** Takes {@code count} entries of an axis, by a step of either sign. */
  public static Elements slice(Elements x, Axis axis, int start, long step, int count) {
    int[] dims = {axis.outer(), count, axis.inner()};
    int[] strides = {axis.offset(1, 0), count == 1 ? 0 : (int) step * axis.inner(), 1};
    return of(x, axis.offset(0, start), dims, strides);
  }

  public static int[] rowMajorStrides(int[] dims) {
    int[] strides = new int[dims.length];
    int stride = 1;
    for (int axis = dims.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= dims[axis];
    }
    return strides;
  }

  public int[] dims() {
    return dims.clone();
  }

  public int[] strides() {
    return strides.clone();
  }

  @Override
  public boolean isUniform() {
    return base.isUniform();
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    int last = dims.length - 1;
    int[] index = new int[dims.length];
    int position = origin;
    for (int axis = last, rest = offset; rest > 0; axis--) {
      index[axis] = rest % dims[axis];
      rest /= dims[axis];
      position += index[axis] * strides[axis];
    }
    Cursor cursor = new Cursor(base);
    for (int done = 0; done < count; ) {
      int run = Math.min(dims[last] - index[last], count - done);
      cursor.copy(position, strides[last], to, at + done, run);
      done += run;
      if (last > 0 && strides[last - 1] == 0 && run == dims[last]) {
        int repeats = Math.min(dims[last - 1] - 1 - index[last - 1], (count - done) / run);
        repeatRow(to, at + done - run, run, repeats * run);
        done += repeats * run;
        index[last - 1] += repeats;
      }
      position -= index[last] * strides[last];
      index[last] = 0;
      for (int axis = last - 1; axis >= 0; axis--) {
        position += strides[axis];
        if (++index[axis] < dims[axis]) {
          break;
        }
        position -= dims[axis] * strides[axis];
        index[axis] = 0;
      }
    }
    cursor.close();
  }

  /** Follows a row with {@code count} elements of copies, doubling the length of each move. */
  private static void repeatRow(Object array, int start, int row, int count) {
    for (int done = 0, part; done < count; done += part) {
      part = Math.min(row + done, count - done);
      PrimitiveArrays.copy(array, start, array, start + row + done, part);
    }
  }
}
