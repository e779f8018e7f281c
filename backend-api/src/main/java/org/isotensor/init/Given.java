package org.isotensor.init;

import java.io.Serializable;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;

/** Values that the user supplied, kept on the heap so that they outlive any backend. */
final class Given implements BlockInitializer {
  private static final long serialVersionUID = 1;

  private final Serializable elements;
  private final DType dtype;
  private final Shape shape;

  /** Takes ownership of a row-major array of the dtype; bools are bytes. */
  Given(Serializable elements, DType dtype, Shape shape) {
    this.elements = elements;
    this.dtype = dtype;
    this.shape = Objects.requireNonNull(shape, "initializer: shape is null");
    int length = buffer().capacity();
    Arguments.require(
        length == shape.size(),
        this,
        "the length of values",
        length,
        shape.size() + " for the shape " + shape);
  }

  static Given copyOf(Tensor tensor) {
    Serializable elements =
        switch (tensor.dtype()) {
          case FLOAT32 -> tensor.toFloatArray();
          case FLOAT64 -> tensor.toDoubleArray();
          case INT32 -> tensor.toIntArray();
          case INT64 -> tensor.toLongArray();
          case FLOAT16, BFLOAT16 -> tensor.toShortArray();
          case BOOL, INT8, UINT8 -> tensor.toByteArray();
        };
    return new Given(elements, tensor.dtype(), tensor.shape());
  }

  static byte[] bytes(boolean[] flags) {
    byte[] bytes = new byte[flags.length];
    for (int i = 0; i < flags.length; i++) {
      bytes[i] = flags[i] ? (byte) 1 : 0;
    }
    return bytes;
  }

  @Override
  public Tensor block(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    if (region.shape().equals(shape)) {
      return backend.tensorAs(buffer(), shape, dtype);
    }
    return backend.tensorFrom(
        region.shape(),
        dtype,
        sink -> {
          if (region.shape().size() > 0) {
            putRows(sink, region, 0, 0);
          }
        });
  }

  @Override
  public void check(Shape shape, DType dtype) {
    Arguments.require(
        shape.equals(this.shape) && dtype == this.dtype,
        this,
        "the request",
        dtype + " " + shape,
        "those of the values, " + this.dtype + " " + this.shape);
  }

  @Override
  public String toString() {
    return "given values";
  }

  private void putRows(ElementSink sink, Region region, int axis, long outer) {
    long first = outer * shape.dim(axis) + region.start(axis);
    long count = region.shape().dim(axis);
    if (axis == shape.rank() - 1) {
      sink.put(buffer().slice((int) first, (int) count));
      return;
    }
    for (long i = 0; i < count; i++) {
      putRows(sink, region, axis + 1, first + i);
    }
  }

  private Buffer buffer() {
    return switch (dtype) {
      case FLOAT32 -> FloatBuffer.wrap((float[]) elements);
      case FLOAT64 -> DoubleBuffer.wrap((double[]) elements);
      case INT32 -> IntBuffer.wrap((int[]) elements);
      case INT64 -> LongBuffer.wrap((long[]) elements);
      case FLOAT16, BFLOAT16 -> ShortBuffer.wrap((short[]) elements);
      case BOOL, INT8, UINT8 -> ByteBuffer.wrap((byte[]) elements);
    };
  }
}
