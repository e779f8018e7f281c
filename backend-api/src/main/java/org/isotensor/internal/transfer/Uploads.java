package org.isotensor.internal.transfer;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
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
    DType dtype = ElementType.dtypeOf(op, "data", data);
    Checks.notNull(op, "layout", layout);
    Buffer elements = data.slice();
    if (elements.remaining() != Checks.notNull(op, "shape", shape).size()) {
      throw Checks.invalid(
          op, "the length of data", elements.remaining(), shape.size() + " for the shape " + shape);
    }
    // Nothing but the buffer's type says bool here, so these may be the bytes of something else.
    if (elements instanceof ByteBuffer bytes && !isFlags(bytes)) {
      throw Checks.invalid(
          op,
          "data",
          "a ByteBuffer with bytes other than 0 and 1",
          "bools; for numbers, pass a view such as asFloatBuffer()");
    }
    return Reservation.filled(
        core,
        op,
        dtype,
        shape,
        handle -> {
          if (Shapes.isRowMajor(shape, layout)) {
            write(core, handle, 0, elements);
          } else {
            ColumnMajor.write(
                core.engine, core.workers, elements, new Operand<>(handle, dtype, shape));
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

  private static boolean isFlags(ByteBuffer bytes) {
    int bits = 0;
    for (int i = 0; i < bytes.limit(); i++) {
      bits |= bytes.get(i);
    }
    return (bits & ~1) == 0;
  }

  /** Engines take every byte of a bool to be 0 or 1. The buffer must start at position 0. */
  private static Buffer canonical(Buffer elements) {
    if (!(elements instanceof ByteBuffer bytes) || isFlags(bytes)) {
      return elements;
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
        write(core, handle, written, core.allocating(OP, () -> canonical(piece)));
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
