package org.isotensor.internal.transfer;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.movement.ColumnMajor;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Copies users' arrays and buffers into new tensors. */
public final class Uploads {
  private static final int GRAIN = 1 << 16;

  private Uploads() {}

  public static Value ofArray(Core core, String op, Object data, Shape shape, Layout layout) {
    Checks.notNull(op, "data", data);
    if (data instanceof boolean[] flags) {
      byte[] bytes = core.allocating(op, () -> new byte[flags.length]);
      for (int i = 0; i < flags.length; i++) {
        bytes[i] = flags[i] ? (byte) 1 : 0;
      }
      return ofBuffer(core, op, ByteBuffer.wrap(bytes), shape, layout);
    }
    return ofBuffer(core, op, Buffers.wrap(data), shape, layout);
  }

  public static Value ofBuffer(Core core, String op, Buffer data, Shape shape, Layout layout) {
    return ofBuffer(core, op, data, shape, ElementType.dtypeOf(op, "data", data), layout);
  }

  /** A narrow dtype takes its bits, or values of the dtype that it is computed in. */
  public static Value ofBuffer(
      Core core, String op, Buffer data, Shape shape, DType dtype, Layout layout) {
    ElementType type = ElementType.of(Checks.notNull(op, "dtype", dtype));
    DType given =
        ElementType.of(type.computedIn()).buffer().isInstance(data) ? type.computedIn() : dtype;
    ElementType.of(given).checkBuffer(op, "data", data);
    Checks.notNull(op, "layout", layout);
    Buffer elements = data.slice();
    if (elements.remaining() != Checks.notNull(op, "shape", shape).size()) {
      throw Checks.invalid(
          op, "the length of data", elements.remaining(), shape.size() + " for the shape " + shape);
    }
    // Often nothing but the buffer's type says bool, so these may be the bytes of something else.
    if (dtype == DType.BOOL && !isFlags((ByteBuffer) elements)) {
      throw Checks.invalid(
          op,
          "data",
          "a ByteBuffer with bytes other than 0 and 1",
          "bools; for numbers, pass a view such as asFloatBuffer(), or use tensorAs");
    }
    if (given != dtype && elements instanceof IntBuffer values) {
      checkRange(op, values, dtype);
    }
    return Reservation.filled(
        core,
        op,
        dtype,
        shape,
        handle -> {
          boolean isRowMajor = Shapes.isRowMajor(shape, layout);
          if (isRowMajor && given == dtype) {
            write(core, handle, 0, elements);
            return;
          }
          Elements source = Elements.of(given, elements, elements.remaining()).as(dtype);
          Operand<Object> target = new Operand<>(handle, dtype, shape);
          if (isRowMajor) {
            source.copyTo(core.workers, Elements.of(core.engine, target));
          } else {
            ColumnMajor.write(core.engine, core.workers, source, target);
          }
        });
  }

  public static Value ofProducer(
      Core core, Shape shape, DType dtype, Consumer<ElementSink> producer) {
    core.checkResult(Sink.OP, dtype, shape);
    Checks.notNull(Sink.OP, "producer", producer);
    if (shape.size() == 0) {
      new Sink(core, null, dtype, shape).fillFrom(producer);
    }
    return Reservation.filled(
        core,
        Sink.OP,
        dtype,
        shape,
        handle -> new Sink(core, handle, dtype, shape).fillFrom(producer));
  }

  /** The first touch of native memory is slow, and spreads well over threads. */
  private static void write(Core core, Object handle, long offset, Buffer piece) {
    if (piece.remaining() <= GRAIN || core.engine.heapArray(handle) != null) {
      core.engine.write(handle, offset, piece);
      return;
    }
    core.workers.forEach(
        piece.remaining(),
        GRAIN,
        (from, to) ->
            core.engine.write(handle, offset + from, piece.slice((int) from, (int) (to - from))));
  }

  private static void checkRange(String op, IntBuffer values, DType dtype) {
    long least = dtype.lowestInteger();
    long most = dtype.largestInteger();
    for (int i = 0; i < values.limit(); i++) {
      int value = values.get(i);
      if (value < least || value > most) {
        throw Checks.invalid(
            op, "element " + i + " of data", value, least + " to " + most + " for " + dtype);
      }
    }
  }

  private static boolean isFlags(ByteBuffer bytes) {
    int bits = 0;
    for (int i = 0; i < bytes.limit(); i++) {
      bits |= bytes.get(i);
    }
    return (bits & ~1) == 0;
  }

  /** Engines take every byte of a bool to be 0 or 1. The buffer must start at position 0. */
  private static Buffer canonical(ByteBuffer bytes) {
    if (isFlags(bytes)) {
      return bytes;
    }
    byte[] flags = new byte[bytes.limit()];
    for (int i = 0; i < flags.length; i++) {
      flags[i] = bytes.get(i) == 0 ? 0 : (byte) 1;
    }
    return ByteBuffer.wrap(flags);
  }

  /** Locks, so that a producer which keeps it can never write to a finished or freed tensor. */
  private static final class Sink implements ElementSink {
    static final String OP = "tensorFrom";

    private final Core core;
    private final @Nullable Object handle;
    private final DType dtype;
    private final Shape shape;
    private long written;
    private boolean finished;

    Sink(Core core, @Nullable Object handle, DType dtype, Shape shape) {
      this.core = core;
      this.handle = handle;
      this.dtype = dtype;
      this.shape = shape;
    }

    void fillFrom(Consumer<ElementSink> producer) {
      long count;
      try {
        producer.accept(this);
      } finally {
        count = finish();
      }
      if (count != shape.size()) {
        throw wrongCount(count);
      }
    }

    @Override
    public synchronized void put(Buffer elements) {
      if (finished) {
        throw new IllegalStateException(OP + ": the sink is used after its producer returned");
      }
      ElementType.of(dtype).checkBuffer(OP, "elements", elements);
      Buffer piece = elements.slice();
      long end = written + piece.remaining();
      if (end > shape.size()) {
        throw wrongCount(end);
      }
      if (handle != null && end > written) {
        write(
            core,
            handle,
            written,
            dtype == DType.BOOL ? core.allocating(OP, () -> canonical((ByteBuffer) piece)) : piece);
      }
      written = end;
    }

    private synchronized long finish() {
      finished = true;
      return written;
    }

    private IllegalArgumentException wrongCount(long count) {
      return Checks.invalid(
          OP, "the number of elements supplied", count, shape.size() + " for the shape " + shape);
    }
  }
}
