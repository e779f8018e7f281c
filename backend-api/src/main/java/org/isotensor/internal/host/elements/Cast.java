package org.isotensor.internal.host.elements;

import org.isotensor.DType;

/** Elements seen in another dtype. Casts pass through double or long, which loses nothing. */
public final class Cast extends Elements {
  private final Elements base;

  Cast(Elements base, DType dtype) {
    super(dtype, base.size());
    this.base = base;
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    try (Cursor cursor = new Cursor(base)) {
      int start = cursor.load(offset, count);
      convert(cursor.array(), start, dtype(), to, at, count);
    }
  }

  @Override
  public void write(int offset, Object from, int at, int count) {
    Object array = base.array();
    if (array != null) {
      convert(from, at, base.dtype(), array, offset, count);
    } else {
      Object converted = Scratch.take(base.dtype(), count);
      convert(from, at, base.dtype(), converted, 0, count);
      base.write(offset, converted, 0, count);
      Scratch.give(base.dtype(), converted);
    }
  }

  @Override
  public boolean isUniform() {
    return base.isUniform();
  }

  /** Copies to an array of the dtype {@code target} from one of any dtype. */
  public static void convert(Object from, int start, DType target, Object to, int at, int count) {
    if (from.getClass() == to.getClass()) {
      System.arraycopy(from, start, to, at, count);
    } else if (from instanceof double[] doubles) {
      switch (target) {
        case FLOAT32 -> convert(doubles, start, (float[]) to, at, count);
        case INT32 -> convert(doubles, start, (int[]) to, at, count);
        case BOOL -> convert(doubles, start, (byte[]) to, at, count);
        default -> convert(doubles, start, (long[]) to, at, count);
      }
    } else if (from instanceof long[] longs) {
      switch (target) {
        case FLOAT32 -> convert(longs, start, (float[]) to, at, count);
        case INT32 -> convert(longs, start, (int[]) to, at, count);
        case BOOL -> convert(longs, start, (byte[]) to, at, count);
        default -> convert(longs, start, (double[]) to, at, count);
      }
    } else if (from instanceof float[] floats && to instanceof double[] doubles) {
      convert(floats, start, doubles, at, count);
    } else if (from instanceof int[] ints && to instanceof long[] longs) {
      convert(ints, start, longs, at, count);
    } else if (from instanceof byte[] bytes && to instanceof long[] longs) {
      convert(bytes, start, longs, at, count);
    } else if (from instanceof byte[] bytes && to instanceof float[] floats) {
      convert(bytes, start, floats, at, count);
    } else {
      convertInTwoSteps(from, start, target, to, at, count);
    }
  }

  private static void convertInTwoSteps(
      Object from, int start, DType target, Object to, int at, int count) {
    DType wide = from instanceof float[] ? DType.FLOAT64 : DType.INT64;
    Object tile = Scratch.take(wide, Math.min(TILE, count));
    for (int done = 0; done < count; ) {
      int part = Math.min(TILE, count - done);
      convert(from, start + done, wide, tile, 0, part);
      convert(tile, 0, target, to, at + done, part);
      done += part;
    }
    Scratch.give(wide, tile);
  }

  private static void convert(float[] from, int start, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i];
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
