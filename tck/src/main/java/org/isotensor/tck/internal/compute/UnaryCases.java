package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Section 8: the operations on single elements. */
final class UnaryCases {
  private static final int POINTS_PER_STRETCH = 1201;

  private UnaryCases() {}

  static Stream<Family> families() {
    Stream<Family> functions =
        Stream.of(
            Family.of("8.1", "exact functions", NUMBERS, UnaryCases::exact),
            Family.of("8.2", "special values", FLOATS, UnaryCases::special),
            Family.of("8.3", "log2 of powers of two", FLOATS, UnaryCases::powersOfTwo),
            Family.of("8.4", "gelu", FLOATS, UnaryCases::gelu));
    Stream<Family> sweeps =
        those(false).stream()
            .map(
                function ->
                    Family.large(
                        "8.3",
                        "accuracy of " + function,
                        FLOATS,
                        c -> c.add(ElementwiseOps.of(function), sweep(c))));
    Stream<Family> casts =
        ALL.stream().map(to -> Family.of("8.5", "cast to " + to, ALL, c -> cast(c, to)).needs(to));
    return Stream.of(functions, sweeps, casts).flatMap(some -> some);
  }

  private static List<Unary> those(boolean exact) {
    return Stream.of(Unary.values()).filter(function -> function.isExact() == exact).toList();
  }

  static void onShapes(Cases c, Op op) {
    c.add(op, c.edges());
    // An engine's vectorised loop and the loop for its remainder are different code.
    c.add(op, Movement.tile(c.edges(), 5, 1));
    c.add(op, c.values());
    c.add(op, c.values(2, 0));
    c.add(op, c.values(c.dims(c.maxRank())));
  }

  private static void exact(Cases c) {
    those(true).forEach(function -> onShapes(c, ElementwiseOps.of(function)));
    if (!c.dtype().isFloat()) {
      return;
    }
    Op round = ElementwiseOps.of(Unary.ROUND);
    c.gives(c.vector(0, 2, 2, -2, 4), round, c.vector(0.5, 1.5, 2.5, -2.5, 3.5));
    c.gives(c.vector(NAN, 0, -1), ElementwiseOps.of(Unary.SIGN), c.vector(NAN, -0.0, -3));
    c.gives(c.vector(NAN, 0, 0), ElementwiseOps.of(Unary.RELU), c.vector(NAN, -0.0, -INF));
    // Adding one half before rounding down goes wrong at each of these.
    double u = Rounding.unit(c.dtype());
    Dense hard = c.vector(0.5 - u / 2, -0.5 + u / 2, 0.5 / u + 1, 0.5 / u - 0.5, -0.25, 3e9, -1e19);
    for (Unary function : List.of(Unary.FLOOR, Unary.CEIL, Unary.ROUND)) {
      c.add(ElementwiseOps.of(function), Movement.tile(hard, 5));
    }
  }

  private static void special(Cases c) {
    Dense traps = c.vector(100, -20, 20.5, -100, 88.73, -88.73, 710.2, -710.2, 1000, -1000, -1e-20);
    for (Unary function : those(false)) {
      onShapes(c, ElementwiseOps.of(function));
      c.add(ElementwiseOps.of(function), traps);
    }
  }

  /** Returns points of both signs from each stretch in which implementations change method. */
  private static Dense sweep(Cases c) {
    double overflow = Math.log(Rounding.largest(c.dtype()));
    List<DoubleUnaryOperator> stretches =
        List.of(
            t -> t,
            t -> 10 * t,
            t -> 80 * t,
            t -> 15 + 25 * t,
            t -> overflow - 3 + 4 * t,
            t -> 1 - StrictMath.pow(10, -8 * t),
            t -> 1 + StrictMath.pow(10, -8 * t),
            t -> StrictMath.pow(10, -8 * t),
            t -> StrictMath.pow(10, 60 * t - 30));
    Random random = c.random();
    return Dense.ofReals(
        c.dtype(),
        Dims.of(stretches.size(), POINTS_PER_STRETCH),
        i ->
            stretches.get(i / POINTS_PER_STRETCH).applyAsDouble(random.nextDouble())
                * (random.nextBoolean() ? 1 : -1));
  }

  private static void powersOfTwo(Cases c) {
    int most = Math.getExponent(Rounding.largest(c.dtype()));
    Dense exponents = Dense.ofReals(c.dtype(), Dims.of(2 * most), i -> most - i);
    Dense powers = Dense.ofReals(c.dtype(), exponents.dims(), i -> Math.scalb(1.0, most - i));
    c.gives(exponents, ElementwiseOps.of(Unary.LOG2), powers);
  }

  private static void gelu(Cases c) {
    onShapes(c, ElementwiseOps.GELU);
    c.add(ElementwiseOps.GELU, c.uniform(-9, 9, 2000));
  }

  private static void cast(Cases c, DType target) {
    Op cast = ElementwiseOps.cast(target);
    onShapes(c, cast);
    c.add(cast, c.values(2053));
    if (c.dtype().isFloat()) {
      c.add(
          cast, c.vector(0.9, -0.9, 256, 0x1p31, -0x1p31 - 256, 0x1p31 - 1, 0x1p32, 0x1p63, -1e19));
    } else {
      // The last value rounds to another float32 if it is first rounded to a float64.
      c.add(cast, c.integers(256, 1L << 31, 1L << 32, (1L << 60) + (1L << 36) + 1));
    }
    if (c.dtype().isFloat() && target.isInteger()) {
      long max = target == INT32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
      c.gives(
          Dense.integers(target, 0, max, -max - 1, max, -2),
          cast,
          c.vector(NAN, INF, -INF, 1e30, -2.7));
    }
  }
}
