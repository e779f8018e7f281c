package org.isotensor.internal.shape;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.EnumMap;
import java.util.List;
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
 * @param boxing converts a number to the box of its elements
 * @param least the least whole number that it takes; a float takes any, and rounds it
 * @param most the greatest one
 * @param holds the dtypes whose every value it has, itself first
 */
public record ElementType(
    DType dtype,
    Class<? extends Buffer> buffer,
    IntFunction<Object> arrays,
    UnaryOperator<Number> boxing,
    long least,
    long most,
    List<DType> holds) {
  private static final List<ElementType> TABLE =
      List.of(
          new ElementType(
              FLOAT32,
              FloatBuffer.class,
              float[]::new,
              Number::floatValue,
              Long.MIN_VALUE,
              Long.MAX_VALUE,
              List.of(FLOAT32, BOOL)),
          new ElementType(
              FLOAT64,
              DoubleBuffer.class,
              double[]::new,
              Number::doubleValue,
              Long.MIN_VALUE,
              Long.MAX_VALUE,
              List.of(FLOAT64, FLOAT32, INT32, BOOL)),
          new ElementType(
              INT32,
              IntBuffer.class,
              int[]::new,
              Number::intValue,
              Integer.MIN_VALUE,
              Integer.MAX_VALUE,
              List.of(INT32, BOOL)),
          new ElementType(
              INT64,
              LongBuffer.class,
              long[]::new,
              Number::longValue,
              Long.MIN_VALUE,
              Long.MAX_VALUE,
              List.of(INT64, INT32, BOOL)),
          new ElementType(
              BOOL, ByteBuffer.class, byte[]::new, Number::byteValue, 0, 1, List.of(BOOL)));

  private static final Map<DType, ElementType> BY_DTYPE =
      new EnumMap<>(TABLE.stream().collect(Collectors.toMap(ElementType::dtype, row -> row)));

  public static ElementType of(DType dtype) {
    return Objects.requireNonNull(BY_DTYPE.get(dtype));
  }

  /** Returns the dtype that a user's buffer stands for. */
  public static DType dtypeOf(String op, String argument, Buffer buffer) {
    Checks.notNull(op, argument, buffer);
    for (ElementType type : TABLE) {
      if (type.buffer.isInstance(buffer)) {
        return type.dtype;
      }
    }
    throw Checks.invalid(
        op,
        argument,
        "a " + buffer.getClass().getSimpleName(),
        "a FloatBuffer, DoubleBuffer, IntBuffer, LongBuffer or ByteBuffer");
  }

  public void checkBuffer(String op, String argument, Buffer given) {
    DType actual = dtypeOf(op, argument, given);
    if (actual != dtype) {
      throw Checks.invalid(op, argument, "a buffer of " + actual, "one of " + dtype);
    }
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
    if (whole < least || whole > most) {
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

  private IllegalArgumentException inexact(String op, String argument, Number value) {
    return Checks.invalid(op, argument, value, "a value that " + dtype + " holds exactly");
  }
}
