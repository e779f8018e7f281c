package org.isotensor.internal.transfer;

import java.math.BigInteger;
import java.util.function.LongToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.ElementType;

/** Vectors of evenly spaced numbers. */
public final class Ranges {
  private static final String OP = "range";

  private Ranges() {}

  public static Value of(Core core, double start, double stop, double step, DType dtype) {
    check(core, step != 0, dtype);
    if (dtype.isInteger()) {
      ElementType type = ElementType.of(dtype);
      return of(
          core,
          type.whole(OP, "start", start),
          type.whole(OP, "stop", stop),
          type.whole(OP, "step", step),
          dtype);
    }
    if (!Double.isFinite(start) || !Double.isFinite(stop) || !Double.isFinite(step)) {
      throw Checks.invalid(
          OP,
          "(start, stop, step)",
          "(" + start + ", " + stop + ", " + step + ")",
          "finite numbers");
    }
    Shape shape = Shape.of((long) Math.max(0, Math.ceil((stop - start) / step)));
    core.checkResult(OP, dtype, shape);
    LongToDoubleFunction element = i -> start + (double) i * step;
    if (shape.size() > 0) {
      checkFinite(OP, "start", start, dtype);
      checkFinite(OP, "the last element", element.applyAsDouble(shape.size() - 1), dtype);
    }
    return Tabulation.ofDoubles(core, OP, dtype, shape, element);
  }

  public static Value of(Core core, long start, long stop, long step, DType dtype) {
    check(core, step != 0, dtype);
    if (dtype.isFloat()) {
      return of(core, (double) start, (double) stop, (double) step, dtype);
    }
    BigInteger[] steps =
        BigInteger.valueOf(stop)
            .subtract(BigInteger.valueOf(start))
            .divideAndRemainder(BigInteger.valueOf(step));
    BigInteger ceiling =
        steps[1].signum() == Long.signum(step) ? steps[0].add(BigInteger.ONE) : steps[0];
    long count = ceiling.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    core.checkResult(OP, dtype, Shape.of(count));
    if (count > 0) {
      ElementType.of(dtype).exact(OP, "start", start);
      ElementType.of(dtype).exact(OP, "the last element", start + (count - 1) * step);
    }
    return Tabulation.ofLongs(core, OP, dtype, Shape.of(count), i -> start + i * step);
  }

  public static Value linspace(Core core, double start, double stop, long count, DType dtype) {
    String op = "linspace";
    Checks.atLeast(op, "count", count, 0);
    Shape shape = Shape.of(count);
    core.checkResult(op, dtype, shape);
    DTypeSet.FLOATS.check(op, "dtype", dtype);
    checkFinite(op, "start", start, dtype);
    checkFinite(op, "stop", stop, dtype);
    LongToDoubleFunction inner = between(start, stop, (double) (count - 1));
    return Tabulation.ofDoubles(
        core,
        op,
        dtype,
        shape,
        i -> i == 0 ? start : i == count - 1 ? stop : inner.applyAsDouble(i));
  }

  private static LongToDoubleFunction between(double start, double stop, double intervals) {
    double span = stop - start;
    if (Double.isInfinite(span)) {
      LongToDoubleFunction halves = between(start / 2, stop / 2, intervals);
      return i -> 2 * halves.applyAsDouble(i);
    }
    double step = span / intervals;
    // A subnormal step has so few digits that its multiples could run past the end.
    return Math.abs(step) < Double.MIN_NORMAL
        ? i -> start + (double) i / intervals * span
        : i -> start + (double) i * step;
  }

  private static void checkFinite(String op, String argument, double value, DType dtype) {
    if (!Double.isFinite(ElementType.of(dtype).element(op, value).doubleValue())) {
      throw Checks.invalid(op, argument, value, "a number that is finite in " + dtype);
    }
  }

  private static void check(Core core, boolean hasStep, DType dtype) {
    core.checkResult(OP, dtype, Shape.of(0));
    if (!DTypeSet.NUMBERS.contains(dtype)) {
      throw Checks.invalid(OP, "dtype", dtype, "a float or integer dtype");
    }
    if (!hasStep) {
      throw Checks.invalid(OP, "step", 0, "anything else");
    }
  }
}
