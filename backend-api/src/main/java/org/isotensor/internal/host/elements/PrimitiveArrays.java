package org.isotensor.internal.host.elements;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.shape.ElementType;

/** The loops that move elements, spelled out once for each type of array. They keep every bit. */
public final class PrimitiveArrays {
  private PrimitiveArrays() {}

  public static Object allocate(DType dtype, int count) {
    return ElementType.of(dtype).arrays().apply(count);
  }

  /** Returns an array of one element, whose value the dtype holds. */
  public static Object of(DType dtype, Number value) {
    Object array = allocate(dtype, 1);
    // Not Array.set, which is a native call and would dominate an operation with a scalar.
    if (array instanceof float[] floats) {
      floats[0] = value.floatValue();
    } else if (array instanceof double[] doubles) {
      doubles[0] = value.doubleValue();
    } else if (array instanceof int[] ints) {
      ints[0] = value.intValue();
    } else if (array instanceof long[] longs) {
      longs[0] = value.longValue();
    } else if (array instanceof short[]) {
      NarrowCasts.narrow(new float[] {value.floatValue()}, 0, dtype, array, 0, 1);
    } else {
      ((byte[]) array)[0] = value.byteValue();
    }
    return array;
  }

  /** As {@link System#arraycopy}, which is much quicker to start if it knows the arrays' type. */
  public static void copy(Object from, int start, Object to, int at, int count) {
    if (from instanceof float[] source && to instanceof float[] target) {
      System.arraycopy(source, start, target, at, count);
    } else {
      System.arraycopy(from, start, to, at, count);
    }
  }

  /** Sets {@code to[at + i] = from[start + i * step]}. */
  public static void copy(Object from, int start, int step, Object to, int at, int count) {
    if (step == 1) {
      copy(from, start, to, at, count);
    } else if (step == 0) {
      fill(from, start, to, at, at + count);
    } else {
      stride(from, start, step, to, at, count);
    }
  }

  private static void fill(Object from, int index, Object to, int start, int end) {
    if (to instanceof float[] floats) {
      Arrays.fill(floats, start, end, ((float[]) from)[index]);
    } else if (to instanceof double[] doubles) {
      Arrays.fill(doubles, start, end, ((double[]) from)[index]);
    } else if (to instanceof int[] ints) {
      Arrays.fill(ints, start, end, ((int[]) from)[index]);
    } else if (to instanceof long[] longs) {
      Arrays.fill(longs, start, end, ((long[]) from)[index]);
    } else if (to instanceof short[] shorts) {
      Arrays.fill(shorts, start, end, ((short[]) from)[index]);
    } else {
      Arrays.fill((byte[]) to, start, end, ((byte[]) from)[index]);
    }
  }

  private static void stride(Object from, int start, int step, Object to, int at, int count) {
    if (to instanceof float[] floats) {
      stride((float[]) from, start, step, floats, at, count);
    } else if (to instanceof double[] doubles) {
      stride((double[]) from, start, step, doubles, at, count);
    } else if (to instanceof int[] ints) {
      stride((int[]) from, start, step, ints, at, count);
    } else if (to instanceof long[] longs) {
      stride((long[]) from, start, step, longs, at, count);
    } else if (to instanceof short[] shorts) {
      stride((short[]) from, start, step, shorts, at, count);
    } else {
      stride((byte[]) from, start, step, (byte[]) to, at, count);
    }
  }

  private static void stride(float[] from, int start, int step, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  private static void stride(double[] from, int start, int step, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  private static void stride(int[] from, int start, int step, int[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  private static void stride(long[] from, int start, int step, long[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  private static void stride(short[] from, int start, int step, short[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  private static void stride(byte[] from, int start, int step, byte[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i * step];
    }
  }

  /** Sets {@code to[at + i] = from[base + table[first + i]]}. */
  public static void pick(
      Object from, int base, int[] table, int first, Object to, int at, int count) {
    if (to instanceof float[] floats) {
      pick((float[]) from, base, table, first, floats, at, count);
    } else if (to instanceof double[] doubles) {
      pick((double[]) from, base, table, first, doubles, at, count);
    } else if (to instanceof int[] ints) {
      pick((int[]) from, base, table, first, ints, at, count);
    } else if (to instanceof long[] longs) {
      pick((long[]) from, base, table, first, longs, at, count);
    } else if (to instanceof short[] shorts) {
      pick((short[]) from, base, table, first, shorts, at, count);
    } else {
      pick((byte[]) from, base, table, first, (byte[]) to, at, count);
    }
  }

  private static void pick(
      float[] from, int base, int[] table, int first, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }

  private static void pick(
      double[] from, int base, int[] table, int first, double[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }

  private static void pick(
      int[] from, int base, int[] table, int first, int[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }

  private static void pick(
      long[] from, int base, int[] table, int first, long[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }

  private static void pick(
      short[] from, int base, int[] table, int first, short[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }

  private static void pick(
      byte[] from, int base, int[] table, int first, byte[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[base + table[first + i]];
    }
  }
}
