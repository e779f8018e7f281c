package org.isotensor.tck.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * Assertions about one operation. Each failure reads like {@code rule 3.2: random, seed 7, shape
 * [2, 3]: first bad index 4 = [1, 1]: expected 0.5, actual 0.25}. Immutable.
 */
public final class Expect {
  private final String rule;
  private final String operation;
  private final @Nullable Shape shape;

  Expect(String rule, String operation) {
    this(rule, operation, null);
  }

  private Expect(String rule, String operation, @Nullable Shape shape) {
    this.rule = rule;
    this.operation = operation;
    this.shape = shape;
  }

  /** Names the shape of the result, which also turns a bad flat index into one per axis. */
  public Expect shape(Shape result) {
    return new Expect(rule, operation, result);
  }

  /** Names the seed that reproduces the case. */
  public Expect seed(Object seed) {
    return with("seed " + seed);
  }

  /** Names anything else about the case: a dtype, an axis, the operands' shapes. */
  public Expect with(Object detail) {
    return new Expect(rule, operation + ", " + detail, shape);
  }

  /** Returns a failure to throw. */
  public Violation violation(String problem) {
    return new Violation(
        rule, operation + (shape == null ? "" : ", shape " + shape) + ": " + problem);
  }

  /** Requires a condition; {@code problem} is a format for the arguments. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public void that(boolean holds, String problem, Object... arguments) {
    if (!holds) {
      throw violation(String.format(Locale.ROOT, problem, arguments));
    }
  }

  /** Requires equal objects. */
  public void equal(String what, @Nullable Object expected, @Nullable Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw violation(what + ": expected " + expected + ", actual " + actual);
    }
  }

  /** Requires equal integers. */
  public void equal(String what, long expected, long actual) {
    equal(what, Long.valueOf(expected), Long.valueOf(actual));
  }

  /** Requires a number within a distance of another. */
  public void near(String what, double expected, double actual, double tolerance) {
    that(
        isNear(expected, actual, tolerance),
        "%s: expected %s within %s, actual %s",
        what,
        expected,
        tolerance,
        actual);
  }

  /** Requires a dtype and a shape, and returns the assertions for that tensor's elements. */
  public Expect type(DType dtype, Shape expected, Tensor actual) {
    Expect elements = shape(expected);
    elements.equal("dtype", dtype, actual.dtype());
    elements.equal("shape", expected, actual.shape());
    return elements;
  }

  /** Requires a dtype, a shape and every bit of every element. */
  public void tensor(Elements expected, Shape expectedShape, Tensor actual) {
    type(expected.dtype(), expectedShape, actual).bits(expected, Elements.of(actual));
  }

  /** Requires every bit, of NaNs and zeros too. */
  public void bits(Elements expected, Elements actual) {
    equal("dtype", expected.dtype(), actual.dtype());
    equal("number of elements", expected.size(), actual.size());
    each(
        expected.size(),
        i -> expected.bits(i) == actual.bits(i),
        expected::describe,
        actual::describe);
  }

  /** Requires equal integers. */
  public void exact(long[] expected, long[] actual) {
    bits(Elements.ofArray(expected), Elements.ofArray(actual));
  }

  /** Requires each element within its own absolute tolerance; NaN and infinities must match. */
  public void close(double[] expected, double[] actual, IntToDoubleFunction tolerance) {
    equal("number of elements", expected.length, actual.length);
    each(
        expected.length,
        i -> isNear(expected[i], actual[i], tolerance.applyAsDouble(i)),
        i -> expected[i] + " within " + tolerance.applyAsDouble(i),
        i -> actual[i]);
  }

  /** Requires something of each flat index, and reports the first that fails. */
  public void each(int size, IntPredicate holds, IntFunction<?> expected, IntFunction<?> actual) {
    for (int i = 0; i < size; i++) {
      if (!holds.test(i)) {
        throw badElement(i, size, expected.apply(i), actual.apply(i));
      }
    }
  }

  /** Returns a failure to throw, about the first bad one of {@code size} elements. */
  public Violation badElement(long flat, long size, Object expected, Object actual) {
    String index =
        shape != null && shape.rank() > 1 && shape.size() == size
            ? flat + " = " + Arrays.toString(Indices.unravel(flat, shape))
            : "" + flat;
    return violation(
        "first bad index %s: expected %s, actual %s".formatted(index, expected, actual));
  }

  /** Requires a call not to throw, where an exception is the very fault that is looked for. */
  public void succeeds(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException thrown) {
      Violation violation = violation("expected success, actual " + thrown);
      violation.initCause(thrown);
      throw violation;
    }
  }

  /** Requires a call to throw this type, with a message that has all these words in any case. */
  public void refused(Class<? extends RuntimeException> type, Runnable call, String... words) {
    try {
      call.run();
    } catch (RuntimeException thrown) {
      that(type.isInstance(thrown), "expected %s, actual %s", type.getSimpleName(), thrown);
      String message = Objects.toString(thrown.getMessage(), "").toLowerCase(Locale.ROOT);
      that(!message.isBlank(), "expected a message, actual %s", thrown);
      for (String word : words) {
        that(
            message.contains(word.toLowerCase(Locale.ROOT)),
            "expected a message that names \"%s\", actual %s",
            word,
            thrown);
      }
      return;
    }
    throw violation("expected " + type.getSimpleName() + ", but nothing was thrown");
  }

  private static boolean isNear(double expected, double actual, double tolerance) {
    return (Double.isFinite(expected) && Double.isFinite(actual))
        ? Math.abs(expected - actual) <= tolerance
        : Double.compare(expected, actual) == 0;
  }
}
