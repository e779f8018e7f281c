package org.isotensor.internal.host.elements;

import java.lang.reflect.Array;
import java.nio.Buffer;
import org.isotensor.DType;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * The row-major elements of a tensor: stored in an array, a buffer or an engine, or computed from
 * other elements when they are read. Threads may share one, as long as they write disjoint ranges.
 */
public abstract class Elements {
  /** So many elements that a few arrays of them stay in the first-level cache. */
  public static final int TILE = 1 << 11;

  /** So many elements that cheap work on them is worth handing to another thread. */
  public static final int CHUNK = 1 << 16;

  /** Computes {@code count} elements, from {@code offset} on, into an array at {@code at}. */
  @FunctionalInterface
  public interface Producer {
    void produce(int offset, Object to, int at, int count);
  }

  private final DType dtype;
  private final int size;

  protected Elements(DType dtype, int size) {
    this.dtype = dtype;
    this.size = size;
  }

  public static Elements of(DType dtype, Object array) {
    return new InArray(dtype, array, Array.getLength(array));
  }

  static Elements startOf(DType dtype, Object array, int size) {
    return new InArray(dtype, array, size);
  }

  /** Returns {@code size} elements of a buffer, from its position on, which is never moved. */
  public static Elements of(DType dtype, Buffer buffer, int size) {
    return new InBuffer(dtype, buffer, size);
  }

  /** The operand's handle is the engine's, or for a view, its elements themselves. */
  public static <H> Elements of(Engine<H> engine, Operand<H> operand) {
    if (operand.handle() instanceof Elements view) {
      return view;
    }
    Object array = engine.heapArray(operand.handle());
    return array == null ? new InEngine<>(engine, operand) : of(operand.dtype(), array);
  }

  /** Returns how many items make a {@link #CHUNK}, if each costs as much as so many elements. */
  public static int grain(long cost) {
    return (int) Math.max(1, CHUNK / cost);
  }

  /** Divides a positive count, rounding up. */
  public static int ceilDiv(int count, int divisor) {
    return (count - 1) / divisor + 1;
  }

  public final DType dtype() {
    return dtype;
  }

  public final int size() {
    return size;
  }

  /** Copies {@code count} elements, from {@code offset} on, to an array at {@code at}. */
  public abstract void read(int offset, Object to, int at, int count);

  /** The reverse of {@link #read}, for elements that are stored. */
  public void write(int offset, Object from, int at, int count) {
    throw new IllegalStateException("a view cannot be written");
  }

  /** Returns the array that holds these elements, if there is one. A loan's may be longer. */
  public @Nullable Object array() {
    return null;
  }

  /** Returns whether all elements are known to be the same. */
  public boolean isUniform() {
    return size == 1;
  }

  /** Returns whether each access is a call into an engine, and so should be a long one. */
  public boolean isInEngine() {
    return false;
  }

  /** Returns a view that casts whatever is read from or written to these elements. */
  public final Elements as(DType other) {
    return other == dtype ? this : new Cast(this, other);
  }

  /** Returns a view in the dtype of their arithmetic, which is another only for narrow ones. */
  public final Elements computed() {
    return as(ElementType.computedIn(dtype));
  }

  /** Returns a view as {@code FLOAT64} or {@code INT64}, whichever holds every value. */
  public final Elements widened() {
    return as(ElementType.of(dtype).widest());
  }

  /** Returns all elements in one array, which must not be changed. */
  public final Object readWhole(Workers workers) {
    Object array = array();
    if (array == null) {
      array = PrimitiveArrays.allocate(dtype, size);
      copyTo(workers, of(dtype, array));
    }
    return array;
  }

  public final void copyTo(Workers workers, Elements target) {
    target.writeInParts(workers, CHUNK, this::read);
  }

  /** Stores what {@code producer} computes, in parallel parts of {@code grain} elements. */
  public final void writeInParts(Workers workers, int grain, Producer producer) {
    Object array = array();
    workers.forEach(
        size,
        grain,
        (start, end) -> {
          int offset = (int) start;
          int count = (int) (end - start);
          if (array != null) {
            producer.produce(offset, array, offset, count);
          } else {
            Object part = Scratch.take(dtype, count);
            producer.produce(offset, part, 0, count);
            write(offset, part, 0, count);
            Scratch.give(dtype, part);
          }
        });
  }

  private static final class InArray extends Elements {
    private final Object array;

    InArray(DType dtype, Object array, int size) {
      super(dtype, size);
      this.array = array;
    }

    @Override
    public void read(int offset, Object to, int at, int count) {
      PrimitiveArrays.copy(array, offset, to, at, count);
    }

    @Override
    public void write(int offset, Object from, int at, int count) {
      PrimitiveArrays.copy(from, at, array, offset, count);
    }

    @Override
    public Object array() {
      return array;
    }
  }

  private static final class InBuffer extends Elements {
    private final Buffer buffer;

    InBuffer(DType dtype, Buffer buffer, int size) {
      super(dtype, size);
      this.buffer = buffer;
    }

    @Override
    public void read(int offset, Object to, int at, int count) {
      Buffers.copy(buffer, buffer.position() + offset, Buffers.wrap(to), at, count);
    }

    @Override
    public void write(int offset, Object from, int at, int count) {
      Buffers.copy(Buffers.wrap(from), at, buffer, buffer.position() + offset, count);
    }
  }

  private static final class InEngine<H> extends Elements {
    private final Engine<H> engine;
    private final H handle;

    InEngine(Engine<H> engine, Operand<H> operand) {
      super(operand.dtype(), (int) operand.shape().size());
      this.engine = engine;
      this.handle = operand.handle();
    }

    @Override
    public void read(int offset, Object to, int at, int count) {
      engine.read(handle, offset, Buffers.wrap(to, at, count));
    }

    @Override
    public void write(int offset, Object from, int at, int count) {
      engine.write(handle, offset, Buffers.wrap(from, at, count));
    }

    @Override
    public boolean isInEngine() {
      return true;
    }
  }
}
