package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;

/** The results that the specification allows for one call. */
public final class Expected {
  private enum Match {
    BITS,
    REPRODUCIBLE,
    EXACT,
    BOUNDED,
    BOUNDED_OR_NOT_FINITE
  }

  private final DType dtype;
  private final Match match;
  private final Dense values;
  private final Dense bounds;

  private Expected(DType dtype, Match match, Dense values, Dense bounds) {
    this.dtype = dtype;
    this.match = match;
    this.values = values;
    this.bounds = bounds;
  }

  private static Expected unbounded(Match match, Dense values) {
    return new Expected(
        values.dtype(), match, values, Dense.filled(DType.FLOAT64, 0, values.dims()));
  }

  /** Every bit counts, also those of subnormals and NaNs. */
  public static Expected copy(Dense values) {
    return unbounded(Match.BITS, values);
  }

  /** Every bit counts, except that any NaN stands for any other. */
  public static Expected reproducible(Dense values) {
    return unbounded(Match.REPRODUCIBLE, values);
  }

  /** The sign of zero counts; any NaN stands for any other, and zero for a subnormal. */
  public static Expected exact(Dense values) {
    return unbounded(Match.EXACT, values);
  }

  /** As {@link #exact}, but zero may have either sign. */
  public static Expected equal(Dense values) {
    return unbounded(Match.BOUNDED, values);
  }

  /** Each element of a float result has a bound of its own. They are asked for in order. */
  public static Expected within(DType dtype, int[] dims, IntFunction<Estimate> element) {
    Estimate[] estimates = new Estimate[Dims.size(dims)];
    Arrays.setAll(estimates, element);
    return new Expected(
        dtype,
        Match.BOUNDED,
        Dense.ofReals(DType.FLOAT64, dims, i -> estimates[i].value()),
        Dense.ofReals(DType.FLOAT64, dims, i -> estimates[i].bound()));
  }

  public DType dtype() {
    return dtype;
  }

  /** Returns the values, which for a bounded result are not rounded to its dtype. */
  public Dense values() {
    return values;
  }

  double bound(int flat) {
    return bounds.real(flat);
  }

  /** Returns what is expected after a movement of the result. */
  public Expected moved(UnaryOperator<Dense> movement) {
    return new Expected(dtype, match, movement.apply(values), movement.apply(bounds));
  }

  /** As this bounded float result, but NaN and the infinities may stand for each other. */
  public Expected orAnyNonFinite() {
    return new Expected(dtype, Match.BOUNDED_OR_NOT_FINITE, values, bounds);
  }

  /** Returns what is expected when this float32 or int32 result is then rounded or wrapped. */
  Expected narrowedTo(DType narrow) {
    if (narrow == dtype) {
      return this;
    }
    boolean isExact = match == Match.BITS || !narrow.isFloat();
    return new Expected(narrow, match, isExact ? values.cast(narrow) : values, bounds);
  }

  /** Returns what is expected of a multiple of this float result. */
  public Expected scaled(double factor, double boundFactor) {
    return bounded(i -> new Estimate(factor * values.real(i), boundFactor * bound(i)));
  }

  /** Returns what is expected of a second allowed result, given a first. */
  public Expected besides(Dense first) {
    return (match == Match.BOUNDED || match == Match.BOUNDED_OR_NOT_FINITE) && dtype.isFloat()
        ? bounded(i -> new Estimate(first.real(i), 2 * bound(i)))
        : unbounded(match, first);
  }

  private Expected bounded(IntFunction<Estimate> element) {
    Expected bounded = within(dtype, values.dims(), element);
    return match == Match.BOUNDED_OR_NOT_FINITE ? bounded.orAnyNonFinite() : bounded;
  }

  /** Requires a result to be one of those allowed. */
  public void require(Expect expect, Dense actual) {
    Expect result = expect.shape(values.shape());
    result.equal("dtype", dtype, actual.dtype());
    result.equal("shape", values.shape(), actual.shape());
    result.each(
        actual.size(),
        i -> allows(i, actual),
        this::describe,
        i -> actual.toElements().describe(i));
  }

  /** Describes the first way in which a result is not allowed, for reports outside a check. */
  public Optional<String> mismatch(Dense actual) {
    if (actual.dtype() != dtype || !actual.shape().equals(values.shape())) {
      return Optional.of("expected %s%s, actual %s".formatted(dtype, values.shape(), actual));
    }
    return IntStream.range(0, actual.size())
        .filter(i -> !allows(i, actual))
        .boxed()
        .findFirst()
        .map(
            i ->
                "first bad index %d: expected %s, actual %s"
                    .formatted(i, describe(i), actual.toElements().describe(i)));
  }

  /** Says whether one element of a result is allowed. */
  public boolean allows(int i, Dense actual) {
    return allows(i, actual.cell(i));
  }

  /** Says whether element {@code i} may be this {@link Dense} cell. */
  public boolean allows(int i, long cell) {
    if (match == Match.BITS || !dtype.isFloat()) {
      return values.cell(i) == cell;
    }
    double value = values.real(i);
    double got = Double.longBitsToDouble(cell);
    if (Double.compare(Rounding.round(dtype, value), got) == 0) {
      return true;
    }
    if (match == Match.REPRODUCIBLE) {
      return false;
    }
    double smallest = Rounding.smallestNormal(Samples.widened(dtype));
    if (got == 0 && value != 0 && Math.abs(value) < smallest) {
      return true;
    }
    if (match == Match.BOUNDED_OR_NOT_FINITE && !Double.isFinite(value)) {
      return !Double.isFinite(got);
    }
    if (match == Match.EXACT || !Double.isFinite(value)) {
      return false;
    }
    // A bound of 0 promises the value itself; any other also covers a step that underflowed.
    double reach = bound(i) == 0 ? 0 : bound(i) + smallest;
    if (Samples.isNarrow(dtype)) {
      // Rounding keeps the order, so these are the roundings of all that float32 allows.
      return Rounding.round(dtype, value - reach) <= got
          && got <= Rounding.round(dtype, value + reach);
    }
    return Double.isFinite(got) && Math.abs(got - value) <= reach;
  }

  /** Says what is expected of one element. */
  public String describe(int i) {
    return bound(i) > 0 && Double.isFinite(values.real(i))
        ? values.real(i) + " within " + bound(i) + (Samples.isNarrow(dtype) ? ", rounded once" : "")
        : values.cast(dtype).toElements().describe(i);
  }
}
