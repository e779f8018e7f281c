package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.Samples.ALL_DTYPES;
import static org.isotensor.tck.internal.Samples.NARROW;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;
import static org.isotensor.tck.internal.Samples.WIDE;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.NarrowFloat;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Rule 27.1: casts of every narrow value, and to narrow dtypes from wherever they are hard. */
final class NarrowCastCases {
  private static final String RULE = "27.1";

  private NarrowCastCases() {}

  static Stream<Family> families() {
    return Stream.concat(
        ALL_DTYPES.stream()
            .map(
                to ->
                    Family.large(
                            RULE, "every value to " + to, NARROW, c -> add(c, c.everyValue(), to))
                        .needs(to)),
        WIDE.stream()
            .map(
                from ->
                    Family.large(RULE, "from " + from, NARROW, c -> from(c, from)).needs(from)));
  }

  static Stream<Check> checks() {
    return Check.each(RULE, "to float32 and back", NARROW_FLOATS, NarrowCastCases::roundTrip)
        .stream();
  }

  private static void roundTrip(Context c, DType dtype) {
    Elements values = Samples.everyValue(dtype);
    Shape shape = Shape.of(values.size());
    Tensor back = values.upload(c.backend(), shape).cast(FLOAT32).cast(dtype);
    c.expect("cast to float32 and back").tensor(values, shape, back);
  }

  /** Unlike other casts, these may not flush a subnormal. */
  private static void add(Cases c, Dense x, DType to) {
    c.gives(Expected.reproducible(x.cast(to)), ElementwiseOps.cast(to), x);
  }

  private static void from(Cases c, DType source) {
    DType narrow = c.dtype();
    Elements special = Samples.special(source);
    add(c, Dense.of(special, special.size()), narrow);
    add(c, Dense.random(source, Dims.of(3, 343), c.random()), narrow);
    if (narrow.isInteger()) {
      add(c, Dense.ofReals(source, Dims.of(2401), i -> i / 4.0 - 300), narrow);
    } else if (source.isFloat()) {
      add(c, floatsAroundTies(NarrowFloat.of(narrow), source), narrow);
    } else if (source.isInteger()) {
      add(c, integersAroundTies(NarrowFloat.of(narrow), source), narrow);
    }
  }

  /** Returns each tie, that of overflow too, and both its neighbours, with either sign. */
  private static Dense floatsAroundTies(NarrowFloat format, DType source) {
    return Dense.ofReals(
        source,
        Dims.of(format.infinity(), 6),
        i -> {
          double tie = format.tieAbove(i / 6);
          double step = source == FLOAT64 ? Math.ulp(tie) : Math.ulp((float) tie);
          return (tie + (i % 3 - 1) * step) * (i % 2 == 0 ? 1 : -1);
        });
  }

  private static Dense integersAroundTies(NarrowFloat format, DType source) {
    double limit = Math.scalb(1.0, source.byteSize() * Byte.SIZE - 1);
    long[] ties =
        IntStream.range(0, format.infinity())
            .mapToDouble(format::tieAbove)
            .filter(tie -> tie == Math.rint(tie) && tie < limit)
            .mapToLong(tie -> (long) tie)
            .toArray();
    return Dense.ofIntegers(
        source, Dims.of(ties.length, 6), i -> (ties[i / 6] + i % 3 - 1) * (i % 2 == 0 ? 1 : -1));
  }
}
