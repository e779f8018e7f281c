package org.isotensor.internal.host.elements;

import org.isotensor.DType;
import org.isotensor.internal.shape.ElementType;

/** Elements seen in another dtype. Casts pass through double or long, which loses nothing. */
public final class Cast extends Elements {
  private final Elements base;

  Cast(Elements base, DType dtype) {
    super(dtype, base.size());
    this.base = base;
  }

  /** Returns the elements in their own dtype. */
  public Elements base() {
    return base;
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    Object array = base.array();
    if (array != null) {
      convert(base.dtype(), array, offset, dtype(), to, at, count);
    } else {
      Object stored = Scratch.take(base.dtype(), count);
      base.read(offset, stored, 0, count);
      convert(base.dtype(), stored, 0, dtype(), to, at, count);
      Scratch.give(base.dtype(), stored);
    }
  }

  @Override
  public void write(int offset, Object from, int at, int count) {
    Object array = base.array();
    if (array != null) {
      convert(dtype(), from, at, base.dtype(), array, offset, count);
    } else {
      Object converted = Scratch.take(base.dtype(), count);
      convert(dtype(), from, at, base.dtype(), converted, 0, count);
      base.write(offset, converted, 0, count);
      Scratch.give(base.dtype(), converted);
    }
  }

  @Override
  public boolean isUniform() {
    return base.isUniform();
  }

  /** Copies from an array of the dtype {@code source} to one of the dtype {@code target}. */
  public static void convert(
      DType source, Object from, int start, DType target, Object to, int at, int count) {
    if (source == target) {
      System.arraycopy(from, start, to, at, count);
    } else if (ElementType.of(source).isNarrow()) {
      widen(source, from, start, target, to, at, count);
    } else if (ElementType.of(target).isNarrow()) {
      narrow(source, from, start, target, to, at, count);
    } else if (from instanceof double[] doubles) {
      switch (target) {
        case FLOAT32 -> convert(doubles, start, (float[]) to, at, count);
        case INT32 -> convert(doubles, start, (int[]) to, at, count);
        case BOOL -> convert(doubles, start, (byte[]) to, at, count);
        case INT64 -> convert(doubles, start, (long[]) to, at, count);
        default -> throw noLoop(source, target);
      }
    } else if (from instanceof long[] longs) {
      switch (target) {
        case FLOAT32 -> convert(longs, start, (float[]) to, at, count);
        case INT32 -> convert(longs, start, (int[]) to, at, count);
        case BOOL -> convert(longs, start, (byte[]) to, at, count);
        case FLOAT64 -> convert(longs, start, (double[]) to, at, count);
        default -> throw noLoop(source, target);
      }
    } else if (from instanceof float[] floats && to instanceof double[] doubles) {
      convert(floats, start, doubles, at, count);
    } else if (from instanceof int[] ints && to instanceof float[] floats) {
      convert(ints, start, floats, at, count);
    } else if (from instanceof int[] ints && to instanceof long[] longs) {
      convert(ints, start, longs, at, count);
    } else if (from instanceof byte[] bytes && to instanceof long[] longs) {
      convert(bytes, start, longs, at, count);
    } else if (from instanceof byte[] bytes && to instanceof float[] floats) {
      convert(bytes, start, floats, at, count);
    } else {
      convertThrough(ElementType.of(source).widest(), source, from, start, target, to, at, count);
    }
  }

  private static IllegalArgumentException noLoop(DType source, DType target) {
    return new IllegalArgumentException("no loop casts " + source + " to " + target);
  }

  private static void widen(
      DType narrow, Object from, int start, DType target, Object to, int at, int count) {
    DType wide = ElementType.of(narrow).computedIn();
    if (target == wide) {
      NarrowCasts.widen(narrow, from, start, to, at, count);
    } else if (narrow == DType.INT8 && target == DType.FLOAT32) {
      NarrowCasts.widenInt8((byte[]) from, start, (float[]) to, at, count);
    } else {
      convertThrough(wide, narrow, from, start, target, to, at, count);
    }
  }

  private static void narrow(
      DType source, Object from, int start, DType narrow, Object to, int at, int count) {
    DType wide = ElementType.of(narrow).computedIn();
    DType widest = ElementType.of(source).widest();
    if (source == wide) {
      NarrowCasts.narrow(from, start, narrow, to, at, count);
    } else if (source != widest) {
      convertThrough(widest, source, from, start, narrow, to, at, count);
    } else {
      inTiles(
          wide,
          count,
          (tile, done, part) -> {
            NarrowCasts.prepare(from, start + done, narrow, tile, part);
            NarrowCasts.narrow(tile, 0, narrow, to, at + done, part);
          });
    }
  }

  private static void convertThrough(
      DType between,
      DType source,
      Object from,
      int start,
      DType target,
      Object to,
      int at,
      int count) {
    inTiles(
        between,
        count,
        (tile, done, part) -> {
          convert(source, from, start + done, between, tile, 0, part);
          convert(between, tile, 0, target, to, at + done, part);
        });
  }

  @FunctionalInterface
  private interface Stage {
    void pass(Object tile, int done, int part);
  }

  private static void inTiles(DType dtype, int count, Stage stage) {
    Object tile = Scratch.take(dtype, Math.min(TILE, count));
    for (int done = 0, part; done < count; done += part) {
      part = Math.min(TILE, count - done);
      stage.pass(tile, done, part);
    }
    Scratch.give(dtype, tile);
  }

  private static void convert(float[] from, int start, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i];
    }
  }

  private static void convert(int[] from, int start, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (float) from[start + i];
    }
  }

  private static void convert(int[] from, int start, long[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i];
    }
  }

  private static void convert(byte[] from, int start, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = Float.intBitsToFloat(-from[start + i] & Float.floatToRawIntBits(1));
    }
  }

  private static void convert(byte[] from, int start, long[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i];
    }
  }

  private static void convert(double[] from, int start, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (float) from[start + i];
    }
  }

  private static void convert(double[] from, int start, int[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (int) from[start + i];
    }
  }

  private static void convert(double[] from, int start, long[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (long) from[start + i];
    }
  }

  private static void convert(double[] from, int start, byte[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (byte) (from[start + i] != 0 ? 1 : 0);
    }
  }

  private static void convert(long[] from, int start, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (float) from[start + i];
    }
  }

  private static void convert(long[] from, int start, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (double) from[start + i];
    }
  }

  private static void convert(long[] from, int start, int[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (int) from[start + i];
    }
  }

  private static void convert(long[] from, int start, byte[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (byte) (from[start + i] != 0 ? 1 : 0);
    }
  }
}
