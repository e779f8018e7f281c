package org.isotensor.tck.internal.data;

import static org.isotensor.tck.internal.BufferKind.MARGIN;
import static org.isotensor.tck.internal.Samples.ALL_DTYPES;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.tck.internal.BufferKind;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Handle;
import org.isotensor.tck.internal.Samples;

/** Calls the engine's own methods directly, so that a failure here can only be the engine's. */
final class MemoryChecks {
  private static final Shape SHAPE = Shape.of(3, 4, 5);

  private MemoryChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each(
                "2.1", "read and write honour their range", ALL_DTYPES, MemoryChecks::ranges),
            Check.each(
                "2.2", "write takes every kind of buffer", ALL_DTYPES, MemoryChecks::sources),
            Check.each("2.2", "read fills every kind of buffer", ALL_DTYPES, MemoryChecks::targets),
            Check.each(
                "2.7", "the engine keeps no buffer", ALL_DTYPES, MemoryChecks::keepsNoBuffer),
            Check.each(
                "2.15",
                "heapArray is absent or is the handle's memory",
                ALL_DTYPES,
                MemoryChecks::heapArray))
        .flatMap(List::stream)
        .toList();
  }

  private static void ranges(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, SHAPE);
    // Out of order, so that a write past its range spoils a piece that is already there.
    int[][] pieces = {{59, 60}, {7, 31}, {0, 1}, {31, 59}, {1, 7}};
    try (Handle handle = Handle.allocate(c.engine(), dtype, SHAPE)) {
      for (int[] piece : pieces) {
        handle.write(piece[0], values.range(piece[0], piece[1]));
      }
      c.expect("write in pieces").with(dtype).shape(SHAPE).bits(values, handle.read());
      for (int[] piece : pieces) {
        c.expect("read at offset " + piece[0])
            .with(dtype)
            .shape(SHAPE)
            .bits(values.range(piece[0], piece[1]), handle.read(piece[0], piece[1] - piece[0]));
      }
    }
  }

  private static void sources(Context c, DType dtype) {
    Elements padded = Samples.counting(dtype, (int) SHAPE.size() + 2 * MARGIN, 1);
    for (BufferKind kind : BufferKind.values()) {
      for (boolean readOnly : new boolean[] {false, true}) {
        Expect expect =
            c.expect("write").with(dtype).with(readOnly ? "read-only " + kind : kind).shape(SHAPE);
        Buffer source =
            readOnly ? BufferKind.readOnly(dtype, kind.window(padded)) : kind.window(padded);
        try (Handle handle = Handle.allocate(c.engine(), dtype, SHAPE)) {
          expect.succeeds(() -> c.engine().write(handle.raw(), 0, source));
          expect.bits(padded.range(MARGIN, padded.size() - MARGIN), handle.read());
        }
        expect.with("the source afterwards").bits(padded, BufferKind.contents(dtype, source));
      }
    }
  }

  private static void targets(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, SHAPE);
    int offset = 5;
    int count = 40;
    Elements before = Samples.counting(dtype, count + 2 * MARGIN, 1000);
    Elements after =
        Elements.ofBits(
            dtype,
            before.size(),
            i ->
                i >= MARGIN && i < MARGIN + count
                    ? values.bits(offset + i - MARGIN)
                    : before.bits(i));
    try (Handle handle = Handle.of(c.engine(), values, SHAPE)) {
      for (BufferKind kind : BufferKind.values()) {
        Expect expect =
            c.expect("read").with(dtype).with(kind).with("from position " + MARGIN).shape(SHAPE);
        Buffer target = kind.window(before);
        expect.succeeds(() -> c.engine().read(handle.raw(), offset, target));
        expect.bits(after, BufferKind.contents(dtype, target));
      }
    }
  }

  private static void keepsNoBuffer(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, SHAPE);
    Elements scribble = Samples.counting(dtype, values.size(), 1000);
    for (BufferKind kind : BufferKind.values()) {
      try (Handle handle = Handle.allocate(c.engine(), dtype, SHAPE)) {
        Buffer source = kind.of(values);
        c.engine().write(handle.raw(), 0, source);
        BufferKind.overwrite(source, scribble);
        c.expect("write")
            .with(dtype)
            .with("after the caller changed its " + kind)
            .shape(SHAPE)
            .bits(values, handle.read());
      }
    }
  }

  private static void heapArray(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, SHAPE);
    Expect expect = c.expect("heapArray").with(dtype).shape(SHAPE);
    try (Handle handle = Handle.of(c.engine(), values, SHAPE)) {
      Object array = c.engine().heapArray(handle.raw());
      if (array != null) {
        Buffer wrapped = wrap(expect, dtype, array);
        expect.bits(values, BufferKind.contents(dtype, wrapped));
        Elements changed = Samples.counting(dtype, values.size(), 1000);
        BufferKind.overwrite(wrapped, changed);
        expect.with("after a write to the array").bits(changed, handle.read());
      }
    }
  }

  private static Buffer wrap(Expect expect, DType dtype, Object array) {
    expect.equal(
        "type",
        BufferKind.ARRAY.allocate(dtype, 0).array().getClass().getSimpleName(),
        array.getClass().getSimpleName());
    return switch (dtype) {
      case FLOAT32 -> FloatBuffer.wrap((float[]) array);
      case FLOAT64 -> DoubleBuffer.wrap((double[]) array);
      case INT32 -> IntBuffer.wrap((int[]) array);
      case INT64 -> LongBuffer.wrap((long[]) array);
      case BOOL, INT8, UINT8 -> ByteBuffer.wrap((byte[]) array);
      case FLOAT16, BFLOAT16 -> ShortBuffer.wrap((short[]) array);
    };
  }
}
