package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.DType.UINT8;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.INTEGERS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Movement;

/** Section 7: the operations on pairs of elements. */
final class BinaryCases {
  private static final List<Binary> ARITHMETIC =
      List.of(Binary.ADD, Binary.SUB, Binary.MUL, Binary.DIV);
  private static final List<Binary> FLOORED = List.of(Binary.FLOOR_DIV, Binary.MOD);
  private static final List<Binary> POWER = List.of(Binary.POW);
  private static final List<Binary> ANGLE = List.of(Binary.ATAN2);
  private static final List<Binary> EXTREMES = List.of(Binary.MAXIMUM, Binary.MINIMUM);
  private static final List<Binary> COMPARISONS =
      Stream.of(Binary.values()).filter(Binary::isComparison).toList();
  private static final List<Binary> LOGIC = List.of(Binary.AND, Binary.OR);
  private static final List<Binary> SAME_DTYPE =
      Stream.of(Binary.values()).filter(function -> !function.isComparison()).toList();

  private BinaryCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("7.1", "broadcasting", ALL, c -> broadcasting(c, SAME_DTYPE)).ordering(),
        Family.of("7.1", "broadcasting in comparisons", ALL, c -> broadcasting(c, COMPARISONS))
            .ordering()
            .needs(BOOL),
        Family.large(
            "7.1", "broadcasting of large operands", NUMBERS, BinaryCases::largeBroadcasts),
        Family.of("7.2", "scalars", ALL, c -> scalars(c, SAME_DTYPE)).ordering(),
        Family.of("7.2", "scalars in comparisons", ALL, c -> scalars(c, COMPARISONS))
            .ordering()
            .needs(BOOL),
        Family.large("7.2", "scalars beside large tensors", NUMBERS, BinaryCases::largeWithScalars),
        Family.of("7.2", "scalars that do not fit", INTEGERS, BinaryCases::inexactScalars),
        Family.of("7.3", "add, sub, mul and div", NUMBERS, c -> edges(c, ARITHMETIC)),
        Family.of("7.4", "floorDiv and mod", INTEGERS, BinaryCases::integerDivision),
        Family.of("7.5", "floorDiv and mod", FLOATS, BinaryCases::floatDivision),
        Family.of("7.6", "pow", INTEGERS, BinaryCases::integerPowers),
        Family.of("7.6", "pow", FLOATS, BinaryCases::floatPowers),
        Family.of("7.7", "maximum, minimum and clip", ALL, BinaryCases::extremes).ordering(),
        Family.of("7.8", "comparisons", ALL, c -> edges(c, COMPARISONS)).ordering().needs(BOOL),
        Family.of("7.9", "and, or and not", List.of(BOOL), BinaryCases::logic),
        Family.of("7.10", "where", ALL, BinaryCases::where).needs(BOOL),
        Family.of("7.11", "atan2", FLOATS, c -> edges(c, ANGLE)));
  }

  private static List<Binary> taking(Cases c, List<Binary> functions) {
    return functions.stream().filter(function -> function.takes(c.dtype())).toList();
  }

  /**
   * Adds a case, after replacing the integer divisors and exponents that would keep the whole call
   * from the engine: those that are refused, and the divisor -1, which the host takes.
   */
  static void addDefined(Cases c, Binary function, Dense a, Dense b) {
    Dense right = b;
    if (c.dtype().isInteger() && FLOORED.contains(function)) {
      right =
          Dense.ofIntegers(
              b.dtype(), b.dims(), i -> b.cell(i) == 0 || b.cell(i) == -1 ? -5 : b.cell(i));
    } else if (c.dtype().isInteger() && function == Binary.POW) {
      right = Dense.ofCells(b.dtype(), b.dims(), i -> b.cell(i) & 63);
    }
    c.add(ElementwiseOps.of(function), a, right);
  }

  private static void broadcasting(Cases c, List<Binary> functions) {
    for (Binary function : taking(c, functions)) {
      addDefined(c, function, c.values(3, 1), c.values(3));
      addDefined(c, function, c.values(3, 1), c.values(1, 2));
      addDefined(c, function, c.values(), c.values());
      addDefined(c, function, c.values(0, 3), c.values(3));
      addDefined(c, function, c.values(c.alternating(0)), c.values(c.alternating(1)));
      for (int i = 0; i < 3; i++) {
        int[] dims = c.dims(1 + c.random().nextInt(c.maxRank()));
        addDefined(c, function, c.values(c.broadcastable(dims)), c.values(c.broadcastable(dims)));
      }
      c.refused(ElementwiseOps.of(function), c.values(0, 3), c.filled(1, 2, 3));
      c.refused(ElementwiseOps.of(function), c.values(2, 3), c.filled(1, 2));
    }
  }

  private static void largeBroadcasts(Cases c) {
    Op sub = ElementwiseOps.of(Binary.SUB);
    Dense matrix = c.values(Cases.ROWS, Cases.COLUMNS);
    c.add(sub, matrix, c.values(Cases.COLUMNS));
    c.add(sub, c.values(Cases.ROWS, 1), matrix);
    c.add(sub, c.values(), matrix);
    c.add(sub, c.values(37, 1, 61), c.values(1, 59, 1));
  }

  private static void scalars(Cases c, List<Binary> functions) {
    Dense positive = c.dtype().isFloat() ? c.vector(0.1, 1, 3, 7.7) : c.vector(1, 2, 3, 7);
    for (Binary function : taking(c, functions)) {
      for (Number scalar : scalarsOf(c)) {
        c.add(ElementwiseOps.withScalar(function, scalar), c.edges());
        c.add(ElementwiseOps.afterScalar(scalar, function), positive);
      }
    }
  }

  private static List<Number> scalarsOf(Cases c) {
    return switch (c.dtype()) {
      case FLOAT32, FLOAT64, FLOAT16, BFLOAT16 -> List.of(0.1, 3L);
      case INT32 -> List.of(3.0, (1L << 24) + 1);
      case INT64 -> List.of(3.0, (1L << 53) + 1);
      case BOOL -> List.of(0.0, 1L);
      case INT8, UINT8 -> List.of(3.0, 101L);
    };
  }

  /** Isotensor itself combines a number with a tensor of up to 32,768 elements. */
  private static void largeWithScalars(Cases c) {
    for (int length : new int[] {32_768, 32_769}) {
      for (Number scalar : scalarsOf(c)) {
        c.add(ElementwiseOps.withScalar(Binary.ADD, scalar), c.values(length));
        c.add(ElementwiseOps.afterScalar(scalar, Binary.SUB), c.values(length));
      }
    }
  }

  private static void inexactScalars(Cases c) {
    for (double scalar : new double[] {0.5, NAN, INF, 1e19}) {
      c.refused(ElementwiseOps.withScalar(Binary.ADD, scalar), c.values(2));
      c.refused(ElementwiseOps.afterScalar(scalar, Binary.SUB), c.values(2));
      c.refused(ElementwiseOps.clip(0, scalar), c.values(2));
    }
    if (c.dtype() == INT32) {
      c.refused(ElementwiseOps.withScalar(Binary.MUL, 1L << 31), c.values(2));
    }
  }

  /** Every pair of edge values: broadcast, and written out for the engines' vectorised loops. */
  private static void edges(Cases c, List<Binary> functions) {
    Dense row = c.edges();
    int n = row.size();
    Dense column = row.reshape(n, 1);
    for (Binary function : taking(c, functions)) {
      addDefined(c, function, column, row);
      addDefined(c, function, Movement.broadcastTo(column, n, n), Movement.broadcastTo(row, n, n));
    }
  }

  private static void integerDivision(Cases c) {
    Op floorDiv = ElementwiseOps.of(Binary.FLOOR_DIV);
    Op mod = ElementwiseOps.of(Binary.MOD);
    long min = c.dtype() == INT32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
    Dense a = c.integers(-7, 7, Integer.MAX_VALUE, -6);
    Dense b = c.integers(2, -2, 10, 3);
    c.gives(c.integers(-4, -4, 214748364, -2), floorDiv, a, b);
    c.gives(c.integers(1, -1, 7, 0), mod, a, b);
    c.gives(c.integers(min, -4), floorDiv, c.integers(min, -7), c.integers(-1, 2));
    c.gives(c.integers(0, 1), mod, c.integers(min, -7), c.integers(-1, 2));
    edges(c, FLOORED);
    for (Binary function : FLOORED) {
      c.add(ElementwiseOps.withScalar(function, c.integers(-1).cell(0)), c.edges());
      c.undefined(ElementwiseOps.of(function), a, c.integers(1, 2, 0, 3));
      c.undefined(ElementwiseOps.of(function), c.values(3), c.scalar(0));
      c.undefined(ElementwiseOps.withScalar(function, 0L), a);
    }
  }

  private static void floatDivision(Cases c) {
    // The float nearest to 0.1 is a little more, though 1 / 0.1 rounds to 10.
    c.gives(c.scalar(9), ElementwiseOps.of(Binary.FLOOR_DIV), c.scalar(1), c.scalar(0.1));
    Dense a = c.vector(-7, 7, 5.5, 1, -1, 0);
    Dense b = c.vector(2, -2, 2, 0, INF, 0);
    c.gives(c.vector(-4, -4, 2, INF, -1, NAN), ElementwiseOps.of(Binary.FLOOR_DIV), a, b);
    c.gives(c.vector(1, -1, 1.5, NAN, INF, NAN), ElementwiseOps.of(Binary.MOD), a, b);
    edges(c, FLOORED);
  }

  private static void integerPowers(Cases c) {
    Op pow = ElementwiseOps.of(Binary.POW);
    c.gives(c.integers(1162261467, 1, -8), pow, c.integers(3, 0, -2), c.integers(19, 0, 3));
    c.add(
        pow,
        c.edges().reshape(c.edges().size(), 1),
        c.integers(0, 1, 31, 39, 64, c.isNarrow() ? Byte.MAX_VALUE : Integer.MAX_VALUE));
    edges(c, POWER);
    if (c.dtype() != UINT8) {
      c.undefined(pow, c.integers(2, 2), c.integers(1, -1));
      c.undefined(ElementwiseOps.withScalar(Binary.POW, -1L), c.integers(1));
    }
  }

  private static void floatPowers(Cases c) {
    Op pow = ElementwiseOps.of(Binary.POW);
    c.gives(
        c.vector(1, 1, 1, 1, NAN, -INF),
        pow,
        c.vector(1, NAN, -1, 0, -8, -0.0),
        c.vector(NAN, 0, INF, 0, 0.5, -1));
    edges(c, POWER);
    // Engines replace these exponents by a root, a product or a quotient.
    for (double exponent : new double[] {0, 0.5, -0.5, 1, -1, 2, -2, 3}) {
      c.add(ElementwiseOps.withScalar(Binary.POW, exponent), c.edges());
    }
    c.add(pow, c.uniform(0, 80, 1000), c.uniform(-18, 18, 1000));
    c.add(pow, c.uniform(0.99, 1.01, 1000), c.uniform(-5000, 5000, 1000));
  }

  private static void extremes(Cases c) {
    edges(c, EXTREMES);
    if (c.dtype() == BOOL) {
      return;
    }
    c.gives(c.vector(1, 1, 1), ElementwiseOps.clip(5L, 1L), c.vector(0, 3, 9));
    long shift = c.dtype() == UINT8 ? 5 : 0;
    c.add(ElementwiseOps.clip(shift - 2, shift + 3), c.edges());
    c.add(ElementwiseOps.clip(shift - 1.0, shift + 2.0), c.edges());
    int n = c.edges().size();
    c.add(ElementwiseOps.CLIP, c.values(2, 1, 1), c.edges().reshape(n, 1), c.edges());
    c.add(ElementwiseOps.CLIP, c.values(0), c.values(), c.values());
    c.refused(ElementwiseOps.CLIP, c.values(3), c.values(3), c.values(2));
  }

  private static void logic(Cases c) {
    edges(c, LOGIC);
    c.gives(c.vector(1, 0), ElementwiseOps.NOT, c.vector(0, 1));
    c.add(ElementwiseOps.NOT, c.values(0, 2));
    c.add(ElementwiseOps.NOT, c.values(1031));
    c.shapes(0).forEach(dims -> c.add(ElementwiseOps.NOT, c.values(dims)));
  }

  private static void where(Cases c) {
    Op where = ElementwiseOps.WHERE;
    c.gives(
        c.vector(1, 0, 1, 0).reshape(2, 2),
        where,
        Dense.vector(BOOL, 1, 0),
        c.filled(1, 2, 2),
        c.filled(0, 2, 2));
    for (int[] dims : c.shapes(0)) {
      c.add(where, c.mask(dims), c.fragile(dims), c.fragile(dims));
      c.add(
          where,
          c.mask(c.broadcastable(dims)),
          c.fragile(c.broadcastable(dims)),
          c.fragile(c.broadcastable(dims)));
    }
    c.add(
        where, c.mask(c.alternating(0)), c.fragile(c.alternating(1)), c.fragile(c.alternating(0)));
    c.add(where, c.mask(0, 1), c.values(3), c.values());
    Number real = c.dtype().isFloat() ? -INF : 1.0;
    Number whole = c.dtype() == INT64 ? (1L << 53) + 1 : 1L;
    for (Number scalar : List.of(real, whole)) {
      c.add(ElementwiseOps.whereWithScalar(scalar, true), c.mask(4, 3), c.fragile(3));
      c.add(ElementwiseOps.whereWithScalar(scalar, false), c.mask(4, 1), c.fragile(4, 3));
    }
    c.refused(where, c.mask(2), c.values(2, 3), c.values(2, 3));
    c.refused(where, c.mask(3), c.values(3), c.values(2));
  }
}
