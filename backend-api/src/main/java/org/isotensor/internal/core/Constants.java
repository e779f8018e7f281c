package org.isotensor.internal.core;

import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.Buffers;

/** Tensors whose elements follow from a few numbers: constants, scalars and ranges. */
final class Constants {
  private static final int TILE = 1 << 14;

  /** Broadcasting gives a scalar the shape [1], so it is stored that way to spare a reshape. */
  private static final Shape ONE_ELEMENT = Shape.of(1);

  private Constants() {}

  /** Returns a tensor filled with a {@code Double} or a {@code Long}. */
  static CoreTensor constant(Core core, String op, Number value, DType dtype, Shape shape) {
    core.checkResult(op, dtype, shape);
    return filled(core, op, value, dtype, shape, shape);
  }

  static CoreTensor zeros(Core core, String op, DType dtype, Shape shape) {
    return constant(core, op, 0L, dtype, shape);
  }

  static CoreTensor scalarLike(String op, CoreTensor x, Number value) {
    x.checkOpen(op);
    return filled(x.core, op, value, x.dtype(), Shapes.SCALAR, ONE_ELEMENT);
  }

  static CoreTensor range(Core core, double start, double stop, double step, DType dtype) {
    String op = "range";
    checkRange(core, step != 0, dtype);
    if (dtype.isInteger()) {
      return range(
          core,
          whole(op, "start", start, dtype),
          whole(op, "stop", stop, dtype),
          whole(op, "step", step, dtype),
          dtype);
    }
    if (!Double.isFinite(start) || !Double.isFinite(stop) || !Double.isFinite(step)) {
      throw Checks.invalid(
          op,
          "(start, stop, step)",
          "(" + start + ", " + stop + ", " + step + ")",
          "finite numbers");
    }
    Shape shape = Shape.of((long) Math.max(0, Math.ceil((stop - start) / step)));
    return ofDoubles(core, op, dtype, shape, i -> start + (double) i * step);
  }

  static CoreTensor range(Core core, long start, long stop, long step, DType dtype) {
    String op = "range";
    checkRange(core, step != 0, dtype);
    if (dtype.isFloat()) {
      return range(core, (double) start, (double) stop, (double) step, dtype);
    }
    BigInteger[] steps =
        BigInteger.valueOf(stop)
            .subtract(BigInteger.valueOf(start))
            .divideAndRemainder(BigInteger.valueOf(step));
    BigInteger ceiling =
        steps[1].signum() == Long.signum(step) ? steps[0].add(BigInteger.ONE) : steps[0];
    long count = ceiling.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    core.checkResult(op, dtype, Shape.of(count));
    if (count > 0) {
      exact(op, "start", start, dtype);
      exact(op, "the last element", start + (count - 1) * step, dtype);
    }
    return ofLongs(core, op, dtype, Shape.of(count), i -> start + i * step);
  }

  /**
   * Returns a tensor of any dtype whose element {@code i} is {@code element(i)}, which must fit.
   */
  static CoreTensor ofLongs(
      Core core, String op, DType dtype, Shape shape, LongUnaryOperator element) {
    return core.fill(
        op, dtype, shape, handle -> writeLongs(core, handle, dtype, shape.size(), element));
  }

  static void writeLongs(
      Core core, Object handle, DType dtype, long size, LongUnaryOperator element) {
    core.workers.forEach(
        size,
        TILE,
        (start, end) -> {
          Buffer tile = Buffers.allocate(dtype, (int) (end - start));
          for (int i = 0; i < tile.limit(); i++) {
            long value = element.applyAsLong(start + i);
            switch (dtype) {
              case FLOAT32 -> ((FloatBuffer) tile).put(i, (float) value);
              case FLOAT64 -> ((DoubleBuffer) tile).put(i, (double) value);
              case INT32 -> ((IntBuffer) tile).put(i, (int) value);
              case INT64 -> ((LongBuffer) tile).put(i, value);
              case BOOL -> ((ByteBuffer) tile).put(i, (byte) value);
            }
          }
          core.engine.write(handle, start, tile);
        });
  }

  /** Returns a float tensor whose element {@code i} is {@code element(i)}, rounded. */
  static CoreTensor ofDoubles(
      Core core, String op, DType dtype, Shape shape, LongToDoubleFunction element) {
    return core.fill(
        op,
        dtype,
        shape,
        handle ->
            core.workers.forEach(
                shape.size(),
                TILE,
                (start, end) -> {
                  Buffer tile = Buffers.allocate(dtype, (int) (end - start));
                  for (int i = 0; i < tile.limit(); i++) {
                    double value = element.applyAsDouble(start + i);
                    if (tile instanceof FloatBuffer floats) {
                      floats.put(i, (float) value);
                    } else {
                      ((DoubleBuffer) tile).put(i, value);
                    }
                  }
                  core.engine.write(handle, start, tile);
                }));
  }

  private static CoreTensor filled(
      Core core, String op, Number value, DType dtype, Shape shape, Shape stored) {
    Number element = element(op, value, dtype);
    return core.create(
        op,
        dtype,
        shape,
        stored,
        () -> core.call(op, kernels -> kernels.constant(dtype, stored, element)));
  }

  /** Boxes a value as the dtype's own type: rounded for floats, and exact for the others. */
  static Number element(String op, Number value, DType dtype) {
    String argument = "the scalar";
    return switch (dtype) {
      case FLOAT32 -> Float.valueOf(value.floatValue());
      case FLOAT64 -> Double.valueOf(value.doubleValue());
      case INT32 -> Integer.valueOf((int) exact(op, argument, value, dtype));
      case INT64 -> Long.valueOf(exact(op, argument, value, dtype));
      case BOOL -> Byte.valueOf((byte) exact(op, argument, value, dtype));
    };
  }

  private static long exact(String op, String argument, Number value, DType dtype) {
    long whole =
        value instanceof Double real ? whole(op, argument, real, dtype) : value.longValue();
    if (dtype == DType.BOOL
        ? (whole != 0 && whole != 1)
        : (dtype == DType.INT32 && whole != (int) whole)) {
      throw inexact(op, argument, value, dtype);
    }
    return whole;
  }

  private static long whole(String op, String argument, double value, DType dtype) {
    if (value != Math.rint(value) || value < -0x1p63 || value >= 0x1p63) {
      throw inexact(op, argument, value, dtype);
    }
    return (long) value;
  }

  private static IllegalArgumentException inexact(
      String op, String argument, Number value, DType dtype) {
    return Checks.invalid(op, argument, value, "a value that " + dtype + " holds exactly");
  }

  private static void checkRange(Core core, boolean hasStep, DType dtype) {
    core.checkResult("range", dtype, Shape.of(0));
    if (dtype == DType.BOOL) {
      throw Checks.invalid("range", "dtype", dtype, "a float or integer dtype");
    }
    if (!hasStep) {
      throw Checks.invalid("range", "step", 0, "anything else");
    }
  }
}
