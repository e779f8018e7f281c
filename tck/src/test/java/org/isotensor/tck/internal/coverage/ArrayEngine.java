package org.isotensor.tck.internal.coverage;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.BufferKind;

/** A correct engine that is quick at large sizes, since the host kernels work in its arrays. */
class ArrayEngine implements Engine<ArrayEngine.Memory> {
  /** A tensor's elements, and what a {@link Spy} knows of their origin. */
  static final class Memory {
    final DType dtype;
    final Buffer elements;
    volatile List<Call> makers = List.of();
    List<String> origin = List.of();
    boolean isToBeSpoiled;

    Memory(DType dtype, Buffer elements) {
      this.dtype = dtype;
      this.elements = elements;
    }

    int size() {
      return elements.capacity();
    }

    double get(int i) {
      return switch (dtype) {
        case FLOAT32 -> ((FloatBuffer) elements).get(i);
        case FLOAT64 -> ((DoubleBuffer) elements).get(i);
        case INT32 -> ((IntBuffer) elements).get(i);
        case INT64 -> (double) ((LongBuffer) elements).get(i);
        case BOOL -> ((ByteBuffer) elements).get(i);
        case FLOAT16, BFLOAT16, INT8, UINT8 -> throw undeclared(dtype);
      };
    }

    double[] first(int count) {
      double[] values = new double[count];
      Arrays.setAll(
          values, elements.array() instanceof float[] floats ? i -> floats[i] : this::get);
      return values;
    }

    void set(int i, double value) {
      switch (dtype) {
        case FLOAT32 -> ((FloatBuffer) elements).put(i, (float) value);
        case FLOAT64 -> ((DoubleBuffer) elements).put(i, value);
        case INT32 -> ((IntBuffer) elements).put(i, (int) value);
        case INT64 -> ((LongBuffer) elements).put(i, (long) value);
        case BOOL -> ((ByteBuffer) elements).put(i, (byte) (value == 0 ? 0 : 1));
        case FLOAT16, BFLOAT16, INT8, UINT8 -> throw undeclared(dtype);
      }
    }
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(EnumSet.allOf(DType.class), Shape.MAX_RANK);
  }

  @Override
  public Memory allocate(DType dtype, Shape shape) {
    return new Memory(dtype, BufferKind.ARRAY.allocate(dtype, (int) shape.size()));
  }

  @Override
  public void write(Memory memory, long offset, Buffer source) {
    copy(memory.dtype, source, memory.elements.slice((int) offset, source.remaining()));
  }

  @Override
  public void read(Memory memory, long offset, Buffer target) {
    copy(memory.dtype, memory.elements.slice((int) offset, target.remaining()), target);
  }

  @Override
  public void release(Memory memory) {}

  @Override
  public void close() {}

  @Override
  public Object heapArray(Memory memory) {
    return memory.elements.array();
  }

  private static void copy(DType dtype, Buffer from, Buffer to) {
    switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) to).put((FloatBuffer) from);
      case FLOAT64 -> ((DoubleBuffer) to).put((DoubleBuffer) from);
      case INT32 -> ((IntBuffer) to).put((IntBuffer) from);
      case INT64 -> ((LongBuffer) to).put((LongBuffer) from);
      case BOOL -> ((ByteBuffer) to).put((ByteBuffer) from);
      case FLOAT16, BFLOAT16, INT8, UINT8 -> throw undeclared(dtype);
    }
  }

  private static AssertionError undeclared(DType dtype) {
    return new AssertionError("this engine has not opted in to " + dtype);
  }
}
