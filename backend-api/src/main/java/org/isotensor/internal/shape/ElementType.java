package org.isotensor.internal.shape;

import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.isotensor.DType;

/**
 * A row of the table of dtypes: how Java holds a dtype's elements, and which values it has.
 *
 * @param buffer the kind of buffer that engines and users exchange its elements in
 * @param arrays makes an array of its elements
 * @param boxing converts a number to the box of an element's value, in the dtype that it is
 *     computed in
 * @param computedIn the dtype of its arithmetic, which is itself unless it is narrow
 * @param holds the dtypes whose every value it has, itself first
 */
public record ElementType(
    DType dtype,
    Class<? extends Buffer> buffer,
    IntFunction<Object> arrays,
    UnaryOperator<Number> boxing,
    DType computedIn,
    List<DType> holds) {
  private static final List<ElementType> TABLE =
      List.of(
          new ElementType(
              FLOAT32,
              FloatBuffer.class,
              float[]::new,
              Number::floatValue,
              FLOAT32,
              List.of(FLOAT32, BOOL, FLOAT16, BFLOAT16, INT8, UINT8)),
          new ElementType(
              FLOAT64,
              DoubleBuffer.class,
              double[]::new,
              Number::doubleValue,
              FLOAT64,
              List.of(FLOAT64, FLOAT32, INT32, BOOL, FLOAT16, BFLOAT16, INT8, UINT8)),
          new ElementType(
              INT32,
              IntBuffer.class,
              int[]::new,
              Number::intValue,
              INT32,
              List.of(INT32, BOOL, INT8, UINT8)),
          new ElementType(
              INT64,
              LongBuffer.class,
              long[]::new,
              Number::longValue,
              INT64,
              List.of(INT64, INT32, BOOL, INT8, UINT8)),
          new ElementType(
              BOOL, ByteBuffer.class, byte[]::new, Number::byteValue, BOOL, List.of(BOOL)),
          new ElementType(
              FLOAT16,
              ShortBuffer.class,
              short[]::new,
              value -> Float16.widen(Float16.round(RoundToOdd.of(value))),
              FLOAT32,
              List.of(FLOAT16, BOOL, INT8, UINT8)),
          new ElementType(
              BFLOAT16,
              ShortBuffer.class,
              short[]::new,
              value -> BFloat16.widen(BFloat16.round(RoundToOdd.of(value))),
              FLOAT32,
              List.of(BFLOAT16, BOOL, INT8, UINT8)),
          new ElementType(
              INT8, ByteBuffer.class, byte[]::new, Number::intValue, INT32, List.of(INT8, BOOL)),
          new ElementType(
              UINT8, ByteBuffer.class, byte[]::new, Number::intValue, INT32, List.of(UINT8, BOOL)));

  private static final Map<DType, ElementType> BY_DTYPE =
      new EnumMap<>(TABLE.stream().collect(Collectors.toMap(ElementType::dtype, row -> row)));

  public static ElementType of(DType dtype) {
    return Objects.requireNonNull(BY_DTYPE.get(dtype));
  }

  /** Returns the dtype of a dtype's arithmetic. */
  public static DType computedIn(DType dtype) {
    return of(dtype).computedIn;
  }

  /** Returns the dtype of a result from two operands, of which a number may be the wider. */
  public static DType narrower(DType a, DType b) {
    return b.byteSize() < a.byteSize() ? b : a;
  }

  /** Returns the dtype that a user's buffer stands for if none is named. */
  public static DType dtypeOf(String op, String argument, Buffer buffer) {
    Checks.notNull(op, argument, buffer);
    for (ElementType type : TABLE) {
      if (!type.isNarrow() && type.buffer.isInstance(buffer)) {
        return type.dtype;
      }
    }
    throw Checks.invalid(
        op,
        argument,
        "a " + buffer.getClass().getSimpleName(),
        "a FloatBuffer, DoubleBuffer, IntBuffer, LongBuffer or ByteBuffer"
            + (buffer instanceof ShortBuffer ? "; for 16-bit floats, use tensorAs" : ""));
  }

  public void checkBuffer(String op, String argument, Buffer given) {
    if (!buffer.isInstance(Checks.notNull(op, argument, given))) {
      throw Checks.invalid(
          op,
          argument,
          "a buffer of " + elementsOf(given.getClass()),
          elementsOf(buffer) + " for " + dtype);
    }
  }

  /** Returns whether operations widen its elements, and no engine's kernel gets them. */
  public boolean isNarrow() {
    return computedIn != dtype;
  }

  /** Returns the dtype in which host kernels compute when they have no loop for this one. */
  public DType widest() {
    return dtype.isFloat() ? FLOAT64 : INT64;
  }

  /** Boxes a user's scalar as an element: rounded for floats, and exact for the others. */
  public Number element(String op, Number value) {
    return boxing.apply(dtype.isFloat() ? value : Long.valueOf(exact(op, "the scalar", value)));
  }

  /** Returns a number that must be a whole one which this dtype takes. */
  public long exact(String op, String argument, Number value) {
    long whole = value instanceof Double real ? whole(op, argument, real) : value.longValue();
    if (!takes(whole)) {
      throw inexact(op, argument, value);
    }
    return whole;
  }

  /** Returns a number that must be a whole one, of any size that a long has. */
  public long whole(String op, String argument, double value) {
    if (value != Math.rint(value) || value < -0x1p63 || value >= 0x1p63) {
      throw inexact(op, argument, value);
    }
    return (long) value;
  }

  /** A float dtype takes any whole number, and rounds it. */
  private boolean takes(long whole) {
    if (dtype == BOOL) {
      return whole == 0 || whole == 1;
    }
    return dtype.isFloat() || (whole >= dtype.lowestInteger() && whole <= dtype.largestInteger());
  }

  private static String elementsOf(Class<? extends Buffer> buffer) {
    return buffer
            .getSimpleName()
            .replaceAll(".*(Byte|Char|Short|Int|Long|Float|Double)Buffer.*", "$1")
            .toLowerCase(Locale.ROOT)
        + "s";
  }

  private IllegalArgumentException inexact(String op, String argument, Number value) {
    return Checks.invalid(op, argument, value, "a value that " + dtype + " holds exactly");
  }
}
