package org.isotensor.weights.internal.model;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.function.LongUnaryOperator;
import org.isotensor.DType;
import org.isotensor.ElementSink;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.Chunk;
import org.isotensor.weights.internal.io.FormatException;

/** Converts between stored bytes and the buffers that a backend takes. */
public final class Elements {
  private Elements() {}

  /** Views bytes, in their own order, as elements of an engine dtype. */
  public static Buffer view(ByteBuffer bytes, DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case FLOAT16, BFLOAT16 -> bytes.asShortBuffer();
      case BOOL, INT8, UINT8 -> bytes.slice();
    };
  }

  /** Returns a tensor's elements as little-endian bytes. */
  public static ByteSource bytesOf(Tensor tensor) {
    DType dtype = tensor.dtype();
    return ByteSource.of(
        byteCount(tensor),
        (offset, target) -> tensor.read(offset / dtype.byteSize(), view(target, dtype)));
  }

  public static long byteCount(Tensor tensor) {
    return tensor.shape().size() * tensor.dtype().byteSize();
  }

  /** Returns {@code count} little-endian elements, given the bits of each. */
  public static ByteSource generate(ElementType type, long count, LongUnaryOperator bitsAt) {
    int width = type.width();
    return ByteSource.of(
        count * width,
        (offset, target) -> {
          for (long index = offset / width; target.hasRemaining(); index++) {
            long bits = bitsAt.applyAsLong(index);
            if (!type.holds(bits)) {
              throw new FormatException(
                  "element " + index + " is " + bits + ", which does not fit " + type);
            }
            switch (width) {
              case 1 -> target.put((byte) bits);
              case 2 -> target.putShort((short) bits);
              case 4 -> target.putInt((int) bits);
              default -> target.putLong(bits);
            }
          }
        });
  }

  /** Passes on stored elements as those of one of the type's two dtypes. */
  static void pass(ElementType type, ByteBuffer stored, DType dtype, ElementSink sink)
      throws FormatException {
    if (type == ElementType.UINT64) {
      checkSigned(stored.asLongBuffer());
    }
    int wideWidth = dtype.byteSize();
    if (type.width() == wideWidth) {
      sink.put(view(stored, dtype));
      return;
    }
    try (Chunk chunk = new Chunk()) {
      while (stored.hasRemaining()) {
        ByteBuffer wide = chunk.next((long) stored.remaining() / type.width() * wideWidth);
        if (type.width() == 1) {
          ByteTypes.widen(type, stored, wide);
        } else {
          convert(type, stored, wide);
        }
        sink.put(view(wide.flip(), dtype));
      }
    }
  }

  private static void convert(ElementType type, ByteBuffer stored, ByteBuffer wide) {
    while (wide.hasRemaining()) {
      switch (type) {
        case FLOAT16 -> wide.putInt(halfToFloatBits(stored.getChar()));
        case BFLOAT16 -> wide.putInt(stored.getChar() << 16);
        case INT16 -> wide.putInt(stored.getShort());
        case UINT32 -> wide.putLong(Integer.toUnsignedLong(stored.getInt()));
        case UINT16 -> wide.putInt(stored.getChar());
        default -> throw new AssertionError(type + " needs no widening");
      }
    }
  }

  static int halfToFloatBits(int half) {
    int sign = (half & 0x8000) << 16;
    int magnitude = half & 0x7fff;
    if (magnitude < 0x400) {
      return sign | Float.floatToRawIntBits(magnitude * 0x1p-24f);
    }
    int exponentShift = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
    return sign | ((magnitude << 13) + (exponentShift << 23));
  }

  private static void checkSigned(LongBuffer values) throws FormatException {
    while (values.hasRemaining()) {
      long value = values.get();
      if (value < 0) {
        throw new FormatException(
            "the uint64 value "
                + Long.toUnsignedString(value)
                + " is above 2^63 - 1, the largest that an engine holds");
      }
    }
  }
}
