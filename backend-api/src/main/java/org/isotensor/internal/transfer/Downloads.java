package org.isotensor.internal.transfer;

import java.nio.Buffer;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Tensor;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Place;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.Strides;

/**
 * Copies a tensor's elements out. Widening is allowed, and anything that could lose a value is not.
 */
public final class Downloads {
  private static final int CHUNK = 1 << 16;

  /** Takes the element at a row-major index. */
  @FunctionalInterface
  public interface IntegerSink {
    void accept(int index, long value);
  }

  private Downloads() {}

  /** Returns the elements in an array of the dtype {@code as}. */
  public static Object array(String op, Tensor tensor, Layout layout, DType as) {
    Value x = Value.open(op, tensor);
    List<DType> lossless = ElementType.of(as).holds();
    if (!lossless.contains(x.dtype())) {
      throw Checks.invalid(
          op,
          "the tensor's dtype",
          x.dtype(),
          "one of " + lossless + ", which lose nothing; use cast");
    }
    int size = (int) x.shape().size();
    return x.core.allocating(
        op,
        () -> {
          Buffer elements = Buffers.allocate(x.dtype(), size);
          readAll(op, x, elements, layout);
          return widened(elements, x.dtype(), as);
        });
  }

  /** As {@link #array}, in the tensor's own dtype, whose elements must have so many bytes. */
  public static Object bits(String op, Tensor tensor, Layout layout, int bytes) {
    DType dtype = Value.open(op, tensor).dtype();
    if (dtype.byteSize() != bytes) {
      List<DType> fitting =
          Stream.of(DType.values()).filter(type -> type.byteSize() == bytes).toList();
      throw Checks.invalid(op, "the tensor's dtype", dtype, "one of " + fitting + "; use cast");
    }
    return array(op, tensor, layout, dtype);
  }

  /** As {@link #array}, for a tensor that must have exactly one element. */
  public static Object single(String op, Tensor tensor, DType as) {
    if (Value.open(op, tensor).shape().size() != 1) {
      throw Checks.invalid(op, "the tensor's shape", tensor.shape(), "exactly one element");
    }
    return array(op, tensor, Layout.ROW_MAJOR, as);
  }

  /** Passes on each element of an integer tensor in order, without holding them all on the heap. */
  public static void forEachInteger(String op, Value x, IntegerSink sink) {
    forEachChunk(
        op,
        x,
        (chunk, offset) -> {
          long[] values = (long[]) chunk;
          for (int i = 0; i < values.length; i++) {
            sink.accept(offset + i, values[i]);
          }
        });
  }

  /**
   * Passes on the elements in row-major order, in chunks, each with its offset: a {@code double[]}
   * for floats, and a {@code long[]} for the rest.
   */
  static void forEachChunk(String op, Value x, ObjIntConsumer<Object> sink) {
    if (x.isWidened()) {
      try (Value narrow = x.unwidened(op)) {
        forEachChunk(op, narrow, sink);
        return;
      }
    }
    long size = x.shape().size();
    DType widest = ElementType.of(x.dtype()).widest();
    for (long offset = 0; offset < size; offset += CHUNK) {
      Buffer chunk = Buffers.allocate(x.dtype(), (int) Math.min(CHUNK, size - offset));
      readRange(op, x, offset, chunk);
      sink.accept(widened(chunk, x.dtype(), widest), (int) offset);
    }
  }

  /** Fills a buffer of the tensor's dtype, which starts at position 0 and has room for it all. */
  public static void readAll(String op, Value x, Buffer target, Layout layout) {
    boolean isRowMajor = Shapes.isRowMajor(x.shape(), Checks.notNull(op, "layout", layout));
    if (!target.hasRemaining() || (isRowMajor && !x.isPending())) {
      readRange(op, x, 0, target);
      return;
    }
    try (Pins pins = new Pins(x.core, op)) {
      Place place = pins.place(x, x.shape());
      Strides wanted = isRowMajor ? place.strides() : place.strides().reversed();
      if (wanted.run() == wanted.size()) {
        x.core.engine.read(place.storage().handle(), wanted.origin(), target);
      } else {
        x.core.hostOnViews.copy(Pins.source(place, x.dtype()), wanted, elementsOf(target, x));
      }
    }
  }

  /** Fills a buffer of the tensor's dtype from a row-major index on. Its position may move. */
  public static void readRange(String op, Value x, long offset, Buffer target) {
    if (!target.hasRemaining()) {
      return;
    }
    try (Pins pins = new Pins(x.core, op)) {
      Place place = x.isPending() ? pins.place(x, x.shape()) : null;
      int run = place == null ? 0 : place.strides().run();
      if (place != null && run == x.shape().size()) {
        x.core.engine.read(place.storage().handle(), place.strides().origin() + offset, target);
      } else if (place != null && (run >= ViewKernels.SHORTEST_RUN || target.remaining() == 1)) {
        Elements all = x.core.hostOnViews.elements(Pins.source(place, x.dtype()), place.strides());
        elementsOf(target, x)
            .writeInParts(
                x.core.workers,
                CHUNK,
                (start, to, at, count) -> all.read((int) offset + start, to, at, count));
      } else {
        x.core.engine.read(pins.handle(x), offset, target);
      }
    }
  }

  private static Elements elementsOf(Buffer target, Value x) {
    return Elements.of(x.dtype(), target, target.remaining());
  }

  /** Returns a copy of a tensor on any backend. */
  public static Tensor copy(String op, Value x, Backend backend) {
    long size = x.shape().size();
    return backend.tensorFrom(
        x.shape(),
        x.dtype(),
        sink -> {
          Buffer chunk = Buffers.allocate(x.dtype(), (int) Math.min(size, CHUNK));
          for (long offset = 0; offset < size; offset += CHUNK) {
            int count = (int) Math.min(CHUNK, size - offset);
            readRange(op, x, offset, chunk.slice(0, count));
            sink.put(chunk.slice(0, count));
          }
        });
  }

  static Object widened(Buffer elements, DType from, DType to) {
    if (from == to) {
      return elements.array();
    }
    Object wide = PrimitiveArrays.allocate(to, elements.capacity());
    Cast.convert(from, elements.array(), 0, to, wide, 0, elements.capacity());
    return wide;
  }
}
