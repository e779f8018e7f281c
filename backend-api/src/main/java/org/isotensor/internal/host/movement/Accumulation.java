package org.isotensor.internal.host.movement;

import org.isotensor.DType;
import org.isotensor.ScatterMode;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;

/** Combines elements into a result at places that may repeat. */
public final class Accumulation {
  /** Updates for so few lines take not much more of the heap than their indices do. */
  private static final int FEW_LINES = 8;

  private Accumulation() {}

  /** Adds to each element in the order of the indices. */
  public static void scatterAdd(
      Workers workers, Elements x, Axis axis, int[] indices, Elements updates, Elements result) {
    scatter(workers, ScatterMode.ADD, x, axis, indices, updates, result);
  }

  /** Combines each element with its updates in the order of the indices. */
  public static void scatter(
      Workers workers,
      ScatterMode mode,
      Elements x,
      Axis axis,
      int[] indices,
      Elements updates,
      Elements result) {
    DType dtype = workingDType(mode, x.dtype());
    // Each part of the result picks its updates out of all, and would read most of them to do so.
    boolean isScattered = axis.lines() <= FEW_LINES && x.size() > Elements.CHUNK;
    Elements given = updates.as(dtype);
    Elements source = isScattered ? Elements.of(dtype, given.readWhole(workers)) : given;
    Elements base = x.as(dtype);
    int inner = axis.inner();
    int slab = axis.offset(1, 0);
    IndexBands bands = new IndexBands(indices, axis.length(), Elements.grain(inner));
    Elements out = result.as(dtype);
    out.writeInParts(
        workers,
        Elements.CHUNK,
        (offset, to, at, count) -> {
          base.read(offset, to, at, count);
          try (Cursor cursor = new Cursor(source)) {
            for (int outer = offset / slab; outer <= (offset + count - 1) / slab; outer++) {
              int origin = outer * slab;
              int low = Math.max(0, offset - origin);
              int high = Math.min(slab, offset + count - origin);
              int last = bands.end((high - 1) / inner);
              for (int place = bands.start(low / inner); place < last; place++) {
                int update = bands.update(place);
                int row = indices[update] * inner;
                int first = Math.max(low, row);
                int width = Math.min(high, row + inner) - first;
                if (width > 0) {
                  int from =
                      cursor.load((outer * indices.length + update) * inner + first - row, width);
                  combine(mode, cursor.array(), from, to, at + (origin + first - offset), width);
                }
              }
            }
          }
        });
  }

  private static DType workingDType(ScatterMode mode, DType stored) {
    if (mode == ScatterMode.REPLACE) {
      return stored;
    }
    return mode == ScatterMode.ADD || stored.isFloat()
        ? ElementType.computedIn(stored)
        : DType.INT64;
  }

  private static void combine(
      ScatterMode mode, Object from, int start, Object to, int at, int count) {
    if (mode == ScatterMode.ADD) {
      add(from, start, to, at, 1, count);
    } else if (mode == ScatterMode.REPLACE) {
      PrimitiveArrays.copy(from, start, to, at, count);
    } else {
      RowUpdates.apply(mode, from, start, to, at, count);
    }
  }

  /** Adds {@code from[start + i]} to {@code to[at + i * step]}. */
  public static void add(Object from, int start, Object to, int at, int step, int count) {
    if (to instanceof float[] floats) {
      add((float[]) from, start, floats, at, step, count);
    } else if (to instanceof double[] doubles) {
      add((double[]) from, start, doubles, at, step, count);
    } else if (to instanceof int[] ints) {
      add((int[]) from, start, ints, at, step, count);
    } else {
      add((long[]) from, start, (long[]) to, at, step, count);
    }
  }

  private static void add(float[] from, int start, float[] to, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i * step] += from[start + i];
    }
  }

  private static void add(double[] from, int start, double[] to, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i * step] += from[start + i];
    }
  }

  private static void add(int[] from, int start, int[] to, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i * step] += from[start + i];
    }
  }

  private static void add(long[] from, int start, long[] to, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i * step] += from[start + i];
    }
  }
}
