package org.isotensor.tck.internal.data;

import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;
import static org.isotensor.tck.internal.Samples.ALL_DTYPES;
import static org.isotensor.tck.internal.Samples.ALL_FLOATS;
import static org.isotensor.tck.internal.Samples.INTEGERS;
import static org.isotensor.tck.internal.Samples.MATRIX;
import static org.isotensor.tck.internal.Samples.NARROW_INTEGERS;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Constants and ranges. */
final class FillChecks {

  private FillChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each(
                "2.13", "constants are rounded once", ALL_FLOATS, FillChecks::floatConstants),
            Check.each(
                "2.13",
                "constants are exact",
                List.of(INT32, INT64, BOOL, INT8, UINT8),
                FillChecks::exactConstants),
            Check.each(
                "2.14", "ranges are computed in float64", ALL_FLOATS, FillChecks::floatRanges),
            Check.each("2.14", "ranges are exact", INTEGERS, FillChecks::integerRanges),
            Check.each("2.14", "ranges are exact", NARROW_INTEGERS, FillChecks::byteRanges),
            Check.each("2.15", "constant equals its default", ALL_DTYPES, FillChecks::override))
        .flatMap(List::stream)
        .toList();
  }

  private static void floatConstants(Context c, DType dtype) {
    double[] values = {
      0.1,
      0,
      -0.0,
      0x1p24 + 1,
      Float.MIN_VALUE,
      -Float.MAX_VALUE,
      Double.NEGATIVE_INFINITY,
      // Through float32, these would tie and round down in float16 and in bfloat16.
      1 + 0x1p-11 + 0x1p-40,
      1 + 0x1p-8 + 0x1p-40
    };
    for (double value : values) {
      requireFilled(
          c.expect("constant " + value),
          Elements.of(dtype, value),
          shape -> c.backend().constant(value, shape, dtype));
    }
    // Through float64, this would tie and round down in float32 or bfloat16.
    long value = (1L << 60) + (1L << (dtype == BFLOAT16 ? 52 : 36)) + 1;
    Elements rounded = Dense.integers(dtype, value).toElements();
    requireFilled(
        c.expect("constant " + value), rounded, shape -> c.backend().constant(value, shape, dtype));
    double[] nans = c.backend().constant(Double.NaN, MATRIX, dtype).toDoubleArray();
    c.expect("constant NaN")
        .with(dtype)
        .shape(MATRIX)
        .each(nans.length, i -> Double.isNaN(nans[i]), i -> "NaN", i -> nans[i]);
    c.expect("constant").type(FLOAT32, MATRIX, c.backend().constant(0.5, MATRIX));
  }

  private static void exactConstants(Context c, DType dtype) {
    Backend k = c.backend();
    Elements special = Samples.special(dtype);
    for (int i = 0; i < special.size(); i++) {
      long value = special.bits(i);
      requireFilled(
          c.expect("constant " + value),
          special.range(i, i + 1),
          shape -> k.constant(value, shape, dtype));
    }
    requireFilled(
        c.expect("constant 1.0"), Elements.of(dtype, 1), shape -> k.constant(1.0, shape, dtype));
    double tooLarge =
        switch (dtype) {
          case BOOL -> 2;
          case INT8 -> 128;
          case UINT8 -> 256;
          case INT32 -> 0x1p31;
          default -> 0x1p63;
        };
    for (double inexact : new double[] {0.5, Double.NaN, Double.POSITIVE_INFINITY, tooLarge}) {
      c.expect("constant " + inexact)
          .with(dtype)
          .refused(
              IllegalArgumentException.class,
              () -> k.constant(inexact, MATRIX, dtype),
              dtype.toString());
    }
    if (dtype != INT64) {
      c.expect("constant 2^31")
          .with(dtype)
          .refused(
              IllegalArgumentException.class,
              () -> k.constant(1L << 31, MATRIX, dtype),
              "2147483648");
    }
  }

  private static void requireFilled(
      Expect expect, Elements value, Function<Shape, Tensor> constant) {
    for (Shape shape : List.of(Shape.of(), MATRIX, Shape.of(3, 1, 1031))) {
      expect
          .with(value.dtype())
          .tensor(value.select((int) shape.size(), i -> 0), shape, constant.apply(shape));
    }
  }

  private static void override(Context c, DType dtype) {
    Backend plain = c.openWithoutOverrides();
    Elements special = Samples.special(dtype);
    for (int i = 0; i < special.size(); i++) {
      // A NaN's payload need not survive the conversion from float64.
      if (!Double.isNaN(special.value(i))) {
        Elements value = special.range(i, i + 1);
        Shape shape = i == 1 ? Samples.LARGE : MATRIX;
        c.expect("constant " + value.describe(0))
            .with(dtype)
            .with("against the default")
            .tensor(
                Elements.of(constant(plain, value, shape)),
                shape,
                constant(c.backend(), value, shape));
      }
    }
  }

  private static Tensor constant(Backend k, Elements value, Shape shape) {
    return value.dtype().isFloat()
        ? k.constant(value.value(0), shape, value.dtype())
        : k.constant(value.bits(0), shape, value.dtype());
  }

  private static void floatRanges(Context c, DType dtype) {
    // From here on, odd numbers are ties.
    double sparse = Samples.isNarrow(dtype) ? 1 / Rounding.unit(dtype) : 0x1p24;
    // Start, stop, step, and the number of elements.
    double[][] cases = {
      {5, 0, -2, 3},
      {0, 5, -1, 0},
      {3, 3, 1, 0},
      {0.1, 0.5, 0.05, 8},
      {1, 1.3, 0.1, 4},
      {0, 1000, 0.01f, 100_001},
      {sparse, sparse + 4, 1, 4}
    };
    for (double[] range : cases) {
      int count = (int) range[3];
      c.expect("range(%s, %s, %s)".formatted(range[0], range[1], range[2]))
          .with(dtype)
          .tensor(
              Elements.ofBits(dtype, count, i -> Elements.bitsOf(dtype, range[0] + i * range[2])),
              Shape.of(count),
              c.backend().range(range[0], range[1], range[2], dtype));
    }
    for (double[] bad :
        new double[][] {
          {0, 5, 0},
          {Double.NaN, 5, 1},
          {0, Double.POSITIVE_INFINITY, 1},
          {0, 5, Double.NaN},
          {0, 1e300, 1},
          {0, 4 * Rounding.largest(dtype), Rounding.largest(dtype)}
        }) {
      c.expect("range" + Arrays.toString(bad))
          .with(dtype)
          .refused(
              IllegalArgumentException.class,
              () -> c.backend().range(bad[0], bad[1], bad[2], dtype),
              "range");
    }
  }

  private static void integerRanges(Context c, DType dtype) {
    Backend k = c.backend();
    requireRange(c, dtype, 5, 0, -2, 5, 3, 1);
    requireRange(c, dtype, 10, 0, -3, 10, 7, 4, 1);
    requireRange(c, dtype, 0, 5, -1);
    requireRange(c, dtype, 16_777_217, 16_777_220, 2, 16_777_217, 16_777_219);
    requireRange(
        c, dtype, 1_136_033_460, -2_110_457_150, -1_849_827_689, 1_136_033_460, -713_794_229);
    requireRange(c, dtype, Integer.MAX_VALUE, 1L << 31, 1, Integer.MAX_VALUE);
    Expect expect = c.expect("range").with(dtype);
    expect.tensor(Elements.of(dtype, 2, 4), Shape.of(2), k.range(2.0, 6.0, 2.0, dtype));
    expect
        .with("step 0")
        .refused(IllegalArgumentException.class, () -> k.range(0, 5, 0, dtype), "step");
    expect
        .with("step 0.5")
        .refused(IllegalArgumentException.class, () -> k.range(0, 5, 0.5, dtype), "0.5");
    expect
        .with("2^64 - 1 elements")
        .refused(
            IllegalArgumentException.class,
            () -> k.range(Long.MIN_VALUE, Long.MAX_VALUE, 1, dtype),
            "range");
    if (dtype == INT64) {
      long odd = (1L << 53) + 1;
      requireRange(c, dtype, odd, odd + 3, 2, odd, odd + 2);
      requireRange(
          c,
          dtype,
          Long.MIN_VALUE,
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          Long.MIN_VALUE,
          -1,
          Long.MAX_VALUE - 1);
      requireRange(c, dtype, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, -1);
    } else {
      expect
          .with("past 2^31")
          .refused(
              IllegalArgumentException.class,
              () -> k.range(Integer.MAX_VALUE, (1L << 31) + 1, 1, dtype),
              "int32");
    }
  }

  private static void byteRanges(Context c, DType dtype) {
    long least = dtype == INT8 ? -128 : 0;
    requireRange(c, dtype, least, least + 256, 85, least, least + 85, least + 170, least + 255);
    requireRange(c, dtype, least + 255, least - 1, -255, least + 255, least);
    for (long start : new long[] {least - 1, least + 1}) {
      c.expect("range of 256 from " + start)
          .with(dtype)
          .refused(
              IllegalArgumentException.class,
              () -> c.backend().range(start, start + 256, 1, dtype),
              dtype.toString());
    }
  }

  private static void requireRange(
      Context c, DType dtype, long start, long stop, long step, long... expected) {
    c.expect("range(%d, %d, %d)".formatted(start, stop, step))
        .with(dtype)
        .tensor(
            Elements.ofBits(dtype, expected.length, i -> expected[i]),
            Shape.of(expected.length),
            c.backend().range(start, stop, step, dtype));
  }
}
