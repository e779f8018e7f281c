package org.isotensor.weights.internal.model;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/** A stored numeric type, and the engine dtype that holds each of its values exactly. */
public enum ElementType {
  FLOAT64(8, DType.FLOAT64),
  FLOAT32(4, DType.FLOAT32),
  FLOAT16(2, DType.FLOAT32),
  BFLOAT16(2, DType.FLOAT32),
  FLOAT8_E5M2(1, DType.FLOAT32),
  FLOAT8_E4M3FN(1, DType.FLOAT32),
  INT64(8, DType.INT64),
  INT32(4, DType.INT32),
  INT16(2, DType.INT32),
  INT8(1, DType.INT32),
  UINT64(8, DType.INT64),
  UINT32(4, DType.INT64),
  UINT16(2, DType.INT32),
  UINT8(1, DType.INT32),
  BOOL(1, DType.BOOL);

  private static final Map<String, ElementType> BY_NAME =
      Stream.of(values())
          .collect(Collectors.toUnmodifiableMap(ElementType::toString, type -> type));

  private final int width;
  private final DType dtype;

  ElementType(int width, DType dtype) {
    this.width = width;
    this.dtype = dtype;
  }

  /** Returns the type with this NumPy name, or null for one that no engine can hold. */
  public static @Nullable ElementType named(String name) {
    return BY_NAME.get(name);
  }

  public static ElementType of(DType dtype) {
    return valueOf(dtype.name());
  }

  /** Returns the bytes of one stored element. */
  public int width() {
    return width;
  }

  public DType dtype() {
    return dtype;
  }

  /** Returns whether a number from a wider protobuf field is a value, or the bits, of this type. */
  public boolean holds(long bits) {
    return switch (this) {
      case INT8 -> bits == (byte) bits;
      case INT16 -> bits == (short) bits;
      case UINT8, UINT16, UINT32 -> bits >>> (8 * width) == 0;
      // Writers differ on whether they extend the sign of a small float's bits.
      case FLOAT16, BFLOAT16, FLOAT8_E5M2, FLOAT8_E4M3FN ->
          bits >>> (8 * width) == 0 || bits >> (8 * width - 1) == -1;
      default -> true;
    };
  }

  /** Returns NumPy's name. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
