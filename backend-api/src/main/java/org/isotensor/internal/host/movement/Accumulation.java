package org.isotensor.internal.host.movement;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Adds elements into a result at places that may repeat. */
public final class Accumulation {
  private Accumulation() {}

  /** Adds in the order of the indices, so each thread takes whole columns. */
  public static void scatterAdd(
      Workers workers, Elements x, Axis axis, int[] indices, Elements updates, Elements result) {
    int inner = axis.inner();
    result.writeWhole(
        workers,
        sums -> {
          x.copyTo(workers, Elements.of(x.dtype(), sums));
          workers.forEach(
              axis.lines(),
              Math.max(Math.min(inner, Elements.TILE), Elements.grain(indices.length)),
              (start, end) -> {
                Cursor cursor = new Cursor(updates);
                for (int line = (int) start; line < end; ) {
                  int outer = line / inner;
                  int column = line % inner;
                  int width = Math.min(inner - column, (int) end - line);
                  for (int i = 0; i < indices.length; i++) {
                    int from = cursor.load((outer * indices.length + i) * inner + column, width);
                    add(
                        cursor.array(),
                        from,
                        sums,
                        axis.offset(outer, indices[i]) + column,
                        1,
                        width);
                  }
                  line += width;
                }
              });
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
