package org.isotensor.backend.nd4j;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.spi.DirectElements;
import org.jspecify.annotations.Nullable;

/**
 * Elements of a {@link Memory} under a shape and strides. The engine's handles are dense views of a
 * whole block; other views last for one call. Making one allocates nothing native.
 */
final class View {
  final Memory memory;
  final DType dtype;
  final long[] dims;
  final long[] strides;

  /** Whether releasing this view frees the memory. */
  final boolean owner;

  private final long offset;

  /** Made on first use, as most views are only ever read by ND4J. */
  private volatile @Nullable DirectElements elements;

  private View(
      Memory memory, DType dtype, long offset, long[] dims, long[] strides, boolean owner) {
    this.memory = memory;
    this.dtype = dtype;
    this.offset = offset;
    this.dims = dims;
    this.strides = strides;
    this.owner = owner;
  }

  static View owning(Memory memory, DType dtype, long[] dims) {
    return new View(memory, dtype, 0, dims, rowMajor(dims), true);
  }

  static long size(long[] dims) {
    long size = 1;
    for (long dim : dims) {
      size *= dim;
    }
    return size;
  }

  long size() {
    return size(dims);
  }

  long address() {
    return memory.address() + offset * dtype.byteSize();
  }

  /** Returns the elements of this dense view, for Java to read and write. */
  DirectElements elements() {
    DirectElements mapped = elements;
    if (mapped == null) {
      mapped = Native.elements(address(), dtype, size());
      elements = mapped;
    }
    return mapped;
  }

  boolean isDense() {
    return Arrays.equals(strides, rowMajor(dims));
  }

  /** Returns the elements of this dense view from {@code start} on, as a dense view. */
  View part(long start, long... dims) {
    return strided(start, dims, rowMajor(dims));
  }

  View reshape(long... dims) {
    return part(0, dims);
  }

  View flat() {
    return reshape(size());
  }

  View strided(long start, long[] dims, long[] strides) {
    return new View(memory, dtype, offset + start, dims, strides, false);
  }

  /** Returns {@code count} entries of axis 1; the step may be negative. */
  View slice(long start, long count, long step) {
    long[] newDims = dims.clone();
    long[] newStrides = strides.clone();
    newDims[1] = count;
    newStrides[1] *= step;
    return strided(start * strides[1], newDims, newStrides);
  }

  /** Repeats the axes of length 1 by a stride of 0. A single element may have any rank. */
  View broadcast(long[] target) {
    long[] newStrides = new long[target.length];
    if (size() > 1) {
      Arrays.setAll(newStrides, axis -> dims[axis] == 1 ? 0 : strides[axis]);
    }
    return strided(0, target, newStrides);
  }

  View permute(int... order) {
    return strided(
        0,
        Arrays.stream(order).mapToLong(axis -> dims[axis]).toArray(),
        Arrays.stream(order).mapToLong(axis -> strides[axis]).toArray());
  }

  /** Returns the same bytes as another dtype of the same width. */
  View as(DType other) {
    return new View(memory, other, offset, dims, strides, false);
  }

  /**
   * Drops axes of length 1 and joins neighbours, as far as all of these views of one shape allow.
   * ND4J's loops are fast only up to rank 5, and only with a long last axis.
   */
  static View[] simplify(View... views) {
    long[] dims = views[0].dims;
    long[] joined = new long[dims.length];
    int[] kept = new int[dims.length];
    int rank = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] > 1) {
        boolean joins = rank > 0;
        for (View view : views) {
          joins = joins && view.strides[kept[rank - 1]] == view.strides[axis] * dims[axis];
        }
        if (!joins) {
          joined[rank++] = 1;
        }
        joined[rank - 1] *= dims[axis];
        kept[rank - 1] = axis;
      }
    }
    View[] simple = new View[views.length];
    for (int i = 0; i < views.length; i++) {
      long[] strides = new long[rank];
      for (int axis = 0; axis < rank; axis++) {
        strides[axis] = views[i].strides[kept[axis]];
      }
      simple[i] =
          rank == 0 ? views[i].flat() : views[i].strided(0, Arrays.copyOf(joined, rank), strides);
    }
    return simple;
  }

  /** Undoes {@link #broadcast}: returns the dense view that this one repeats. */
  View unrepeated() {
    long[] own = new long[dims.length];
    Arrays.setAll(own, axis -> strides[axis] == 0 ? 1 : dims[axis]);
    return reshape(own);
  }

  private static long[] rowMajor(long[] dims) {
    long[] strides = new long[dims.length];
    long stride = 1;
    for (int axis = dims.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= dims[axis];
    }
    return strides;
  }
}
