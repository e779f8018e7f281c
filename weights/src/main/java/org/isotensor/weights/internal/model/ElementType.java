package org.isotensor.weights.internal.model;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/** A stored numeric type, and the dtypes that hold each of its values exactly. */
public enum ElementType {
  FLOAT64(64, DType.FLOAT64),
  FLOAT32(32, DType.FLOAT32),
  FLOAT16(16, DType.FLOAT32),
  BFLOAT16(16, DType.FLOAT32),
  FLOAT8_E5M2(8, DType.FLOAT32),
  FLOAT8_E5M2FNUZ(8, DType.FLOAT32),
  FLOAT8_E4M3FN(8, DType.FLOAT32),
  FLOAT8_E4M3FNUZ(8, DType.FLOAT32),
  FLOAT8_E4M3B11FNUZ(8, DType.FLOAT32),
  FLOAT8_E8M0FNU(8, DType.FLOAT32),
  FLOAT6_E3M2FN(6, DType.FLOAT32),
  FLOAT6_E2M3FN(6, DType.FLOAT32),
  FLOAT4_E2M1FN(4, DType.FLOAT32),
  INT64(64, DType.INT64),
  INT32(32, DType.INT32),
  INT16(16, DType.INT32),
  INT8(8, DType.INT32),
  INT4(4, DType.INT32),
  INT2(2, DType.INT32),
  UINT64(64, DType.INT64),
  UINT32(32, DType.INT64),
  UINT16(16, DType.INT32),
  UINT8(8, DType.INT32),
  UINT4(4, DType.INT32),
  UINT2(2, DType.INT32),
  BOOL(8, DType.BOOL);

  private static final Map<String, ElementType> BY_NAME =
      Stream.of(values())
          .collect(Collectors.toUnmodifiableMap(ElementType::toString, type -> type));

  private final int bits;
  private final DType dtype;

  ElementType(int bits, DType dtype) {
    this.bits = bits;
    this.dtype = dtype;
  }

  /** Returns the type with this NumPy name, or null for one that no engine can hold. */
  public static @Nullable ElementType named(String name) {
    return BY_NAME.get(name);
  }

  public static ElementType of(DType dtype) {
    return valueOf(dtype.name());
  }

  public static boolean isNarrow(DType dtype) {
    return of(dtype).dtype != dtype;
  }

  public int bits() {
    return bits;
  }

  /** Returns the bytes of one element that is not packed together with others. */
  public int width() {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** Returns the dtype that this loads as by default, which is never a narrow one. */
  public DType dtype() {
    return dtype;
  }

  /** Returns the narrow dtype that is this very type, or else {@link #dtype}. */
  public DType narrowDType() {
    return switch (this) {
      case FLOAT16 -> DType.FLOAT16;
      case BFLOAT16 -> DType.BFLOAT16;
      case INT8 -> DType.INT8;
      case UINT8 -> DType.UINT8;
      default -> dtype;
    };
  }

  /** Returns whether a number from a wider protobuf field is a value, or the bits, of this type. */
  public boolean holds(long number) {
    boolean unsigned = number >>> bits == 0;
    boolean signed = number >> (bits - 1) == number >> (Long.SIZE - 1);
    return switch (this) {
      case FLOAT64, FLOAT32, INT64, INT32, UINT64, BOOL -> true;
      case INT16, INT8, INT4, INT2 -> signed;
      case UINT32, UINT16, UINT8, UINT4, UINT2 -> unsigned;
      // Writers differ on whether they extend the sign of a small float's bits.
      default -> signed || unsigned;
    };
  }

  /** Returns NumPy's name. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
