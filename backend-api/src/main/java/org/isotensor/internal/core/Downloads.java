package org.isotensor.internal.core;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Tensor;
import org.isotensor.internal.host.Buffers;
import org.isotensor.internal.host.ColumnMajor;
import org.isotensor.spi.Operand;

/**
 * Copies a tensor's elements out. Widening is allowed, and anything that could lose a value is not.
 */
final class Downloads {
  private static final int CHUNK = 1 << 16;

  private Downloads() {}

  static float[] floats(String op, CoreTensor x, Layout layout) {
    Object array = array(op, x, layout, DType.FLOAT32, DType.BOOL);
    if (array instanceof byte[] flags) {
      float[] wide = new float[flags.length];
      for (int i = 0; i < wide.length; i++) {
        wide[i] = flags[i];
      }
      return wide;
    }
    return (float[]) array;
  }

  static double[] doubles(String op, CoreTensor x, Layout layout) {
    Object array = array(op, x, layout, DType.FLOAT64, DType.FLOAT32, DType.INT32, DType.BOOL);
    if (array instanceof double[] same) {
      return same;
    }
    if (array instanceof float[] floats) {
      return IntStream.range(0, floats.length).mapToDouble(i -> floats[i]).toArray();
    }
    return Arrays.stream(widenToInts(array)).asDoubleStream().toArray();
  }

  static int[] ints(String op, CoreTensor x, Layout layout) {
    return widenToInts(array(op, x, layout, DType.INT32, DType.BOOL));
  }

  static long[] longs(String op, CoreTensor x, Layout layout) {
    Object array = array(op, x, layout, DType.INT64, DType.INT32, DType.BOOL);
    return array instanceof long[] same
        ? same
        : Arrays.stream(widenToInts(array)).asLongStream().toArray();
  }

  static boolean[] booleans(String op, CoreTensor x, Layout layout) {
    byte[] bytes = (byte[]) array(op, x, layout, DType.BOOL);
    boolean[] flags = new boolean[bytes.length];
    for (int i = 0; i < flags.length; i++) {
      flags[i] = bytes[i] != 0;
    }
    return flags;
  }

  /** Returns an open tensor that has exactly one element. */
  static CoreTensor single(String op, CoreTensor x) {
    x.checkOpen(op);
    if (x.shape().size() != 1) {
      throw Checks.invalid(op, "the tensor's shape", x.shape(), "exactly one element");
    }
    return x;
  }

  static void read(CoreTensor x, Buffer target, Layout layout) {
    String op = "read";
    checkTarget(op, x, target);
    if (target.remaining() < x.shape().size()) {
      throw Checks.invalid(
          op, "the room in target", target.remaining(), x.shape().size() + " elements or more");
    }
    int count = (int) x.shape().size();
    readAll(op, x, target.slice(target.position(), count), layout);
    target.position(target.position() + count);
  }

  static void read(CoreTensor x, long offset, Buffer target) {
    String op = "read";
    checkTarget(op, x, target);
    Buffer window = target.slice();
    if (offset < 0 || offset > x.shape().size() - window.remaining()) {
      throw Checks.invalid(
          op,
          "the range",
          window.remaining() + " elements from offset " + offset,
          "one within the " + x.shape().size() + " of the tensor");
    }
    if (window.hasRemaining()) {
      try (Pins pins = new Pins(x.core, op)) {
        x.core.engine.read(pins.handle(x), offset, window);
      }
    }
    target.position(target.limit());
  }

  static Tensor copy(CoreTensor x, Backend backend) {
    x.checkOpen("copyTo");
    if (Checks.notNull("copyTo", "backend", backend) instanceof CoreBackend target) {
      target.core.checkResult("copyTo", x.dtype(), x.shape());
    }
    long size = x.shape().size();
    return backend.tensorFrom(
        x.shape(),
        x.dtype(),
        sink -> {
          Buffer chunk = Buffers.allocate(x.dtype(), (int) Math.min(size, CHUNK));
          for (long offset = 0; offset < size; offset += CHUNK) {
            read(x, offset, chunk.clear().limit((int) Math.min(CHUNK, size - offset)));
            sink.put(chunk.flip());
          }
        });
  }

  private static Object array(String op, CoreTensor x, Layout layout, DType... lossless) {
    x.checkOpen(op);
    if (!Arrays.asList(lossless).contains(x.dtype())) {
      throw Checks.invalid(
          op,
          "the tensor's dtype",
          x.dtype(),
          "one of " + Arrays.toString(lossless) + ", which lose nothing; use cast");
    }
    Buffer elements = Buffers.allocate(x.dtype(), (int) x.shape().size());
    readAll(op, x, elements, layout);
    return elements.array();
  }

  private static void readAll(String op, CoreTensor x, Buffer target, Layout layout) {
    Checks.notNull(op, "layout", layout);
    if (x.shape().size() == 0) {
      return;
    }
    try (Pins pins = new Pins(x.core, op)) {
      Object handle = pins.handle(x);
      if (Uploads.isRowMajor(x.shape(), layout)) {
        x.core.engine.read(handle, 0, target);
      } else {
        ColumnMajor.read(
            x.core.engine, x.core.workers, new Operand<>(handle, x.dtype(), x.shape()), target);
      }
    }
  }

  private static void checkTarget(String op, CoreTensor x, Buffer target) {
    x.checkOpen(op);
    Uploads.checkBuffer(op, "target", target, x.dtype());
    if (target.isReadOnly()) {
      throw Checks.invalid(op, "target", "read-only", "a buffer that can be written");
    }
  }

  private static int[] widenToInts(Object array) {
    return array instanceof byte[] flags
        ? IntStream.range(0, flags.length).map(i -> flags[i]).toArray()
        : (int[]) array;
  }
}
