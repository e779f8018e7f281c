package org.isotensor.internal.host.movement;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Adds elements into a result at places that may repeat. */
public final class Accumulation {
  private Accumulation() {}

  /** Computes the result part by part, and adds to each element in the order of the indices. */
  public static void scatterAdd(
      Workers workers, Elements x, Axis axis, int[] indices, Elements updates, Elements result) {
    int inner = axis.inner();
    int slab = axis.offset(1, 0);
    IndexBands bands = new IndexBands(indices, axis.length(), Elements.grain(inner));
    result.writeInParts(
        workers,
        Elements.CHUNK,
        (offset, to, at, count) -> {
          x.read(offset, to, at, count);
          try (Cursor cursor = new Cursor(updates)) {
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
                  add(cursor.array(), from, to, at + (origin + first - offset), 1, width);
                }
              }
            }
          }
        });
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
