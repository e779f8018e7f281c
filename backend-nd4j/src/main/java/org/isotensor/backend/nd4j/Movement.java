package org.isotensor.backend.nd4j;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.bytedeco.javacpp.LongPointer;
import org.isotensor.DType;

/**
 * Joins and indexes along axis 1. ND4J's named ops for this keep a table of offsets for every shape
 * that they ever see, so these use the loops beneath them.
 */
final class Movement {
  /** The most indices that one native call takes, which bounds its tables. */
  private static final int BATCH = 1 << 16;

  private Movement() {}

  static View concat(Call c, List<View> parts, long[] dims) {
    View z = c.allocate(parts.get(0).dtype, dims);
    long start = 0;
    for (View part : parts) {
      Transform.ASSIGN.run(part, z.slice(start, part.dims[1], 1));
      start += part.dims[1];
    }
    return z;
  }

  static View gather(Call c, View x, int[] indices) {
    long inner = x.dims[2];
    View z = c.allocate(x.dtype, x.dims[0], indices.length, inner);
    for (long start = 0; start < indices.length; start += BATCH) {
      int first = (int) start;
      int count = Math.min(BATCH, indices.length - first);
      try (Call batch = c.nested();
          Arguments a = Arguments.open()) {
        Native.OPS.pullRows(
            null,
            a.data(x),
            a.shape(x),
            null,
            a.data(z),
            a.shape(z),
            null,
            count,
            table(batch, count, i -> i),
            a.shape(entry(x)),
            table(batch, count, i -> indices[first + i] * inner),
            a.shape(entry(z)),
            table(batch, count, i -> (first + i) * inner));
      }
    }
    return z;
  }

  static View scatterAdd(Call c, View x, int[] indices, View updates) {
    if (!c.records.admit("scatterUpdate", entry(x), entry(updates))) {
      return addEntries(c, x, indices, updates);
    }
    View z = c.copy(x);
    // Unlike the named scatter_add, this loop gives each entry to one thread, so repeats add up.
    View positions = c.allocate(DType.INT32, indices.length);
    positions.elements().write(0, IntBuffer.wrap(indices));
    long inner = x.dims[2];
    try (Arguments a = Arguments.open()) {
      Native.OPS.scatterUpdate(
          null, /* add */
          0,
          indices.length,
          Native.pointer(z.address()),
          a.shape(entry(z)),
          table(c, (int) x.dims[1], i -> i * inner),
          null,
          null,
          null,
          Native.pointer(updates.address()),
          a.shape(entry(updates)),
          table(c, indices.length, i -> i * inner),
          null,
          null,
          null,
          Native.pointer(positions.address()),
          a.shape(positions),
          null,
          null);
    }
    return z;
  }

  /** Takes a native call for each index, but leaves no record of a shape. */
  private static View addEntries(Call c, View x, int[] indices, View updates) {
    long size = x.dims[0] * x.dims[2];
    View sums = c.copy(x.permute(1, 0, 2));
    View addends = c.copy(updates.permute(1, 0, 2));
    for (int i = 0; i < indices.length; i++) {
      View sum = sums.part(indices[i] * size, size);
      Pairwise.ADD.run(sum, addends.part(i * size, size), sum);
    }
    return c.copy(sums.permute(1, 0, 2));
  }

  /** Returns the layout of one entry of axis 1. */
  private static View entry(View x) {
    return View.simplify(x.slice(0, 1, 1))[0];
  }

  private static LongPointer table(Call c, int count, IntToLongFunction entry) {
    View table = c.allocate(DType.INT64, count);
    // In pieces, since a table for a long axis may not fit the heap.
    for (long start = 0; start < count; start += BATCH) {
      int first = (int) start;
      long[] values = new long[Math.min(BATCH, count - first)];
      Arrays.setAll(values, i -> entry.applyAsLong(first + i));
      table.elements().write(first, LongBuffer.wrap(values));
    }
    return new LongPointer(Native.pointer(table.address()));
  }
}
