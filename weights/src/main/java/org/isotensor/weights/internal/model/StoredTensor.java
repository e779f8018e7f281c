package org.isotensor.weights.internal.model;

import java.io.IOException;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.weights.internal.io.FormatException;

/** A tensor in a file, whose values are read only on request. */
public sealed interface StoredTensor permits Numbers, StoredTensor.Strings, StoredTensor.Opaque {
  String STRING = "string";

  /** Returns NumPy's name for the stored type. */
  String typeName();

  Shape shape();

  /** Reads a string tensor's values in row-major order. */
  @FunctionalInterface
  interface StringSource {
    List<String> read() throws IOException;
  }

  /** Strings, which take {@code bytes} to read, of which the file stores {@code storedBytes}. */
  record Strings(Shape shape, long bytes, long storedBytes, StringSource values)
      implements StoredTensor {
    @Override
    public String typeName() {
      return STRING;
    }
  }

  /** A tensor that is listed but cannot be read. */
  record Opaque(String typeName, Shape shape, String reason) implements StoredTensor {
    public Opaque(String typeName, Shape shape) {
      this(typeName, shape, "no engine holds the type " + typeName);
    }
  }

  /** Returns the shape with the dimensions that a file declares. */
  static Shape shape(List<Long> dims) throws FormatException {
    if (dims.size() > Shape.MAX_RANK) {
      throw new RankException(dims.size());
    }
    try {
      return Shape.of(dims.stream().mapToLong(Long::longValue).toArray());
    } catch (IllegalArgumentException e) {
      throw new FormatException(String.valueOf(e.getMessage()), e);
    }
  }

  static long byteCount(Shape shape, long width) throws FormatException {
    try {
      return Math.multiplyExact(shape.size(), width);
    } catch (ArithmeticException e) {
      throw new FormatException("the size in bytes of shape " + shape + " overflows", e);
    }
  }
}
