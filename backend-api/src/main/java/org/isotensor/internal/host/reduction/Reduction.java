package org.isotensor.internal.host.reduction;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Extreme;

/**
 * Reduces an axis in double or long. A long axis is cut into segments whose results are reduced in
 * turn, which bounds the rounding error and lets threads share it. The cuts depend on the shape
 * alone.
 */
public enum Reduction {
  SUM(0, 0),
  MAX(Double.NEGATIVE_INFINITY, Long.MIN_VALUE),
  MIN(Double.POSITIVE_INFINITY, Long.MAX_VALUE);

  private static final int CONTIGUOUS_SEGMENT = 1024;
  private static final int STRIDED_SEGMENT = 128;

  private final double doubleIdentity;
  private final long longIdentity;

  Reduction(double doubleIdentity, long longIdentity) {
    this.doubleIdentity = doubleIdentity;
    this.longIdentity = longIdentity;
  }

  public static Reduction of(Extreme which) {
    return which == Extreme.MAX ? MAX : MIN;
  }

  public void apply(Workers workers, Elements x, Axis axis, Elements result) {
    int segment = axis.inner() == 1 ? CONTIGUOUS_SEGMENT : STRIDED_SEGMENT;
    if (axis.length() <= segment) {
      reduceSegments(workers, x, axis, axis.length(), result);
      return;
    }
    Axis rest = new Axis(axis.outer(), Elements.ceilDiv(axis.length(), segment), axis.inner());
    DType wide = x.widened().dtype();
    Elements partial =
        Elements.of(wide, PrimitiveArrays.allocate(wide, rest.lines() * rest.length()));
    reduceSegments(workers, x, axis, segment, partial);
    apply(workers, partial, rest, result);
  }

  private void reduceSegments(
      Workers workers, Elements x, Axis axis, int segment, Elements result) {
    int inner = axis.inner();
    int segments = Elements.ceilDiv(axis.length(), segment);
    Elements source = x.dtype().isFloat() ? x : x.widened();
    result.writeInParts(
        workers,
        Math.max(Math.min(inner, Cursor.BLOCK), Elements.grain(segment)),
        (offset, to, at, count) -> {
          Cursor cursor = new Cursor(source);
          Object totals = identities(source.dtype(), count);
          for (int done = 0; done < count; ) {
            int line = (offset + done) / inner;
            int column = (offset + done) % inner;
            int width = Math.min(inner - column, count - done);
            int first = line % segments * segment;
            int rows = Math.min(segment, axis.length() - first);
            int start = axis.offset(line / segments, first) + column;
            if (inner == 1) {
              int index = cursor.load(start, rows);
              reduceRun(cursor.array(), index, rows, totals, done);
            } else {
              for (int row = 0; row < rows; row++) {
                int index = cursor.load(start + row * inner, width);
                combineRow(cursor.array(), index, width, totals, done);
              }
            }
            done += width;
          }
          Cast.convert(totals, 0, result.dtype(), to, at, count);
        });
  }

  private Object identities(DType dtype, int count) {
    if (dtype.isFloat()) {
      double[] totals = new double[count];
      Arrays.fill(totals, doubleIdentity);
      return totals;
    }
    long[] totals = new long[count];
    Arrays.fill(totals, longIdentity);
    return totals;
  }

  /** Reduces consecutive elements to {@code totals[at]}. */
  private void reduceRun(Object x, int start, int count, Object totals, int at) {
    if (x instanceof float[] floats) {
      ((double[]) totals)[at] =
          this == SUM ? sum(floats, start, count) : extreme(floats, start, count);
    } else if (x instanceof double[] doubles) {
      ((double[]) totals)[at] = reduce(doubles, start, count);
    } else {
      ((long[]) totals)[at] = reduce((long[]) x, start, count);
    }
  }

  /** Four totals keep the processor from waiting for each addition. */
  private static double sum(float[] x, int start, int count) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = 0;
    for (; i < count - 3; i += 4) {
      a += x[start + i];
      b += x[start + i + 1];
      c += x[start + i + 2];
      d += x[start + i + 3];
    }
    for (; i < count; i++) {
      a += x[start + i];
    }
    return (a + b) + (c + d);
  }

  /** A branch that is seldom taken costs less than {@link Math#max}. */
  private float extreme(float[] x, int start, int count) {
    float sign = this == MAX ? 1 : -1;
    float largest = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      float value = sign * x[start + i];
      if (!(value <= largest)) {
        if (Float.isNaN(value)) {
          return value;
        }
        largest = value;
      }
    }
    return sign * largest;
  }

  private double reduce(double[] x, int start, int count) {
    double even = doubleIdentity;
    double odd = count % 2 == 0 ? even : x[start + count - 1];
    for (int i = 0; i < count - 1; i += 2) {
      even = combine(even, x[start + i]);
      odd = combine(odd, x[start + i + 1]);
    }
    return combine(even, odd);
  }

  private long reduce(long[] x, int start, int count) {
    long total = longIdentity;
    for (int i = 0; i < count; i++) {
      total = combineLongs(total, x[start + i]);
    }
    return total;
  }

  /** Combines consecutive elements with as many totals. */
  private void combineRow(Object x, int start, int count, Object totals, int at) {
    if (x instanceof float[] floats && totals instanceof double[] out) {
      for (int i = 0; i < count; i++) {
        out[at + i] = combine(out[at + i], floats[start + i]);
      }
    } else if (x instanceof double[] doubles && totals instanceof double[] out) {
      for (int i = 0; i < count; i++) {
        out[at + i] = combine(out[at + i], doubles[start + i]);
      }
    } else if (x instanceof long[] longs && totals instanceof long[] out) {
      for (int i = 0; i < count; i++) {
        out[at + i] = combineLongs(out[at + i], longs[start + i]);
      }
    }
  }

  private double combine(double total, double x) {
    return this == SUM ? total + x : this == MAX ? Math.max(total, x) : Math.min(total, x);
  }

  private long combineLongs(long total, long x) {
    return this == SUM ? total + x : this == MAX ? Math.max(total, x) : Math.min(total, x);
  }
}
