package org.isotensor.weights.internal.model;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.FormatException;

/**
 * A numeric tensor.
 *
 * @param storedBytes the room it takes in the file, which is less than its size if it is
 *     compressed, repeats a value or is computed
 */
public record Numbers(
    ElementType type,
    Shape shape,
    ByteOrder order,
    Layout layout,
    long storedBytes,
    ByteSource source)
    implements StoredTensor {
  /**
   * Returns a little-endian, row-major tensor whose elements take whole bytes, and checks that its
   * bytes fit its shape.
   */
  public static Numbers dense(ElementType type, Shape shape, long length, ByteSource source)
      throws FormatException {
    checkLength(type, shape, StoredTensor.byteCount(shape, type.width()), length);
    return new Numbers(type, shape, LITTLE_ENDIAN, Layout.ROW_MAJOR, length, source);
  }

  /** As {@link #dense}, but elements of fewer than eight bits share their bytes. */
  public static Numbers packed(ElementType type, Shape shape, long length, ByteSource source)
      throws FormatException {
    if (type.bits() >= Byte.SIZE) {
      return dense(type, shape, length, source);
    }
    checkLength(type, shape, packedLength(type, shape), length);
    ByteSource unpacked = Unpacker.unpack(source, type.bits(), shape.size());
    return new Numbers(type, shape, LITTLE_ENDIAN, Layout.ROW_MAJOR, length, unpacked);
  }

  /** Returns the bytes that {@link #packed} needs, of which the last may be partly padding. */
  public static long packedLength(ElementType type, Shape shape) throws FormatException {
    return type.bits() >= Byte.SIZE
        ? StoredTensor.byteCount(shape, type.width())
        : -Math.floorDiv(-StoredTensor.byteCount(shape, type.bits()), Byte.SIZE);
  }

  private static void checkLength(ElementType type, Shape shape, long needed, long length)
      throws FormatException {
    if (needed != length) {
      throw new FormatException(
          type + " " + shape + " needs " + needed + " bytes, but its data has " + length);
    }
  }

  /** Returns a tensor given the bits of each element, of which the file stores {@code stored}. */
  public static Numbers generated(
      ElementType type, Shape shape, long stored, LongUnaryOperator bitsAt) {
    return new Numbers(
        type,
        shape,
        LITTLE_ENDIAN,
        Layout.ROW_MAJOR,
        stored * type.width(),
        Elements.generate(type, shape.size(), bitsAt));
  }

  @Override
  public String typeName() {
    return type.toString();
  }

  public Numbers withSource(ByteSource other) {
    return new Numbers(type, shape, order, layout, storedBytes, other);
  }

  /**
   * Streams the elements into a backend, in one of the type's two dtypes. The caller has checked
   * the size.
   */
  public Tensor load(Backend backend, DType dtype) throws IOException {
    if (layout == Layout.ROW_MAJOR || shape.rank() < 2) {
      return stream(backend, shape, dtype);
    }
    try (Tensor reversed = stream(backend, shape.toColumnMajor(), dtype)) {
      return reversed.transpose();
    }
  }

  /** Returns the value of a tensor of one element. */
  Number scalar() throws IOException {
    List<Number> values = new ArrayList<>();
    streamTo(
        type.dtype(),
        elements -> {
          if (elements instanceof FloatBuffer floats) {
            values.add(floats.get(0));
          } else if (elements instanceof DoubleBuffer doubles) {
            values.add(doubles.get(0));
          } else if (elements instanceof IntBuffer ints) {
            values.add(ints.get(0));
          } else if (elements instanceof LongBuffer longs) {
            values.add(longs.get(0));
          }
        });
    if (values.isEmpty()) {
      throw new FormatException("expected a number, found " + type);
    }
    return values.get(0);
  }

  private Tensor stream(Backend backend, Shape streamed, DType dtype) throws IOException {
    try {
      return backend.tensorFrom(
          streamed,
          dtype,
          sink -> {
            try {
              streamTo(dtype, sink);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private void streamTo(DType dtype, ElementSink sink) throws IOException {
    source.streamTo(piece -> Elements.pass(type, piece.order(order), dtype, sink));
  }
}
