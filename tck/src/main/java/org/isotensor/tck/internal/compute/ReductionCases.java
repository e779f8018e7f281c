package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 9: reductions, running sums and sorting. */
final class ReductionCases {
  private static final int LONG_AXIS = 20_000_000;

  /** Shapes {@code [outer, n, inner]} that take engines through different large loops. */
  private static final List<int[]> LARGE =
      List.of(
          Dims.of(1, 70_001, 1), Dims.of(151, 467, 1), Dims.of(1, 151, 467), Dims.of(5, 4001, 3));

  private ReductionCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("9.1", "axes of sum", ALL, c -> axes(c, Reduction.SUM)).summing(),
        Family.of("9.1", "axes of mean", FLOATS, c -> axes(c, Reduction.MEAN)),
        Family.of("9.1", "axes of max", ALL, c -> axes(c, Reduction.MAX)).ordering(),
        Family.of("9.1", "axes of min", ALL, c -> axes(c, Reduction.MIN)).ordering(),
        Family.of("9.2", "special values in sums", FLOATS, ReductionCases::floatSums),
        Family.large("9.2", "sums of a million terms", FLOATS, ReductionCases::longSums),
        Family.large(
            "9.2", "sums of 20 million terms", List.of(FLOAT32), ReductionCases::longestSums),
        Family.of("9.3", "integer sums", List.of(INT32, INT64, BOOL), ReductionCases::integerSums)
            .summing(),
        Family.of("9.4", "max and min", ALL, ReductionCases::extremes).ordering(),
        Family.large(
            "9.4",
            "large max and min",
            NUMBERS,
            c -> largeOrders(c, Reduction.MAX.over(1), Reduction.MIN.over(1))),
        Family.of("9.5", "argmax and argmin", ALL, ReductionCases::argExtremes)
            .ordering()
            .needs(INT64),
        Family.large(
                "9.5",
                "large argmax and argmin",
                NUMBERS,
                c -> largeOrders(c, AxisOps.argmax(1), AxisOps.argmin(1)))
            .needs(INT64),
        Family.of("9.6", "argsort and topK", ALL, ReductionCases::sorting).ordering().needs(INT64),
        Family.large("9.6", "large argsort and topK", NUMBERS, ReductionCases::largeSorts)
            .needs(INT64),
        Family.of("9.7", "cumsum", ALL, ReductionCases::runningSums).summing(),
        Family.large("9.7", "long cumsum", FLOATS, ReductionCases::longRunningSums));
  }

  /** Runs an operation along a random axis at every rank, and refuses axes that do not exist. */
  static void alongAxes(Cases c, IntFunction<Op> op, Function<int[], Dense> operand) {
    for (int[] dims : c.shapes(1)) {
      c.add(op.apply(c.axis(dims.length)), operand.apply(dims));
    }
    for (int axis = 0; axis < 3; axis++) {
      c.add(op.apply(axis), operand.apply(Dims.of(3, 19, 5)));
    }
    c.add(op.apply(1), operand.apply(Dims.of(3, 1)));
    c.add(op.apply(1), operand.apply(Dims.of(0, 3)));
    c.refused(op.apply(2), c.values(2, 3));
    c.refused(op.apply(-3), c.values(2, 3));
    c.refused(op.apply(0), c.values());
  }

  static void axes(Cases c, Reduction reduction) {
    alongAxes(c, reduction::over, c::values);
    for (int[] dims : c.shapes(0)) {
      int[] axes = c.axes(dims.length, c.random().nextInt(dims.length + 1));
      c.add(reduction.overAll(), c.values(dims));
      c.add(reduction.keepingDims(axes), c.values(dims));
    }
    Dense x = c.values(2, 3, 4, 5);
    c.add(reduction.over(), x);
    c.add(reduction.over(0, 2), x);
    c.add(reduction.over(-1, 1, 0), x);
    c.refused(reduction.over(1, 1), x);
    c.refused(reduction.keepingDims(3, -1), x);
  }

  private static void floatSums(Cases c) {
    Dense special = c.vector(1, NAN, 2, INF, 1, 2, INF, -INF, 1, -INF, -INF, 0).reshape(4, 3);
    c.gives(c.vector(NAN, INF, NAN, -INF), Reduction.SUM.over(1), special);
    c.gives(c.vector(NAN, INF, NAN, -INF), Reduction.MEAN.over(0), Movement.transpose(special));
    c.gives(c.scalar(0), Reduction.SUM.overAll(), c.values(0, 3));
    c.gives(c.vector(0, 0, 0), Reduction.SUM.over(0), c.values(0, 3));
    c.gives(c.scalar(NAN), Reduction.MEAN.overAll(), c.values(0, 3));
    c.gives(c.vector(NAN, NAN, NAN), Reduction.MEAN.over(0), c.values(0, 3));
    // A compensated sum must not turn an infinite term into NaN.
    c.add(Reduction.SUM.overAll(), c.values(5000).with(77, INF));
  }

  private static void longSums(Cases c) {
    repeatedSum(c, 0.1, 0, 1_000_000);
    repeatedSum(c, 0.1, 0, 500_000, 2);
    repeatedSum(c, 0.1, 1, 2, 500_000);
    repeatedSum(c, 0.1, 1, 2, 100_000, 5);
    repeatedSum(c, 0.1, 0, 20_000, 67);
    Dense tenth = c.scalar(0.1);
    double bound = Rounding.sumTolerance(c.dtype(), 1_000_000) * 0.1;
    c.gives(
        Expected.within(c.dtype(), Dims.of(), i -> new Estimate(tenth.real(0), bound)),
        MovementOps.broadcastTo(1000, 1000).then(Reduction.MEAN.overAll()),
        tenth);
  }

  /** Past 2^24 a float32 that counts ones stands still. */
  private static void longestSums(Cases c) {
    repeatedSum(c, 0.1, 0, LONG_AXIS);
    repeatedSum(c, 1, 0, LONG_AXIS, 2);
    repeatedSum(c, 1, 1, 2, LONG_AXIS);
  }

  /** Sums a constant, so that the kit itself need not hold the terms. */
  private static void repeatedSum(Cases c, double value, int axis, int... dims) {
    Dense term = c.scalar(value);
    double sum = term.real(0) * dims[axis];
    Estimate each = new Estimate(sum, sum * Rounding.sumTolerance(c.dtype(), dims[axis]));
    c.gives(
        Expected.within(c.dtype(), Dims.splice(dims, axis, 1), i -> each),
        MovementOps.broadcastTo(dims).then(Reduction.SUM.over(axis)),
        term);
  }

  private static void integerSums(Cases c) {
    Op sum = Reduction.SUM.overAll();
    c.gives(Dense.filled(INT64, 0), sum, c.values(0, 3));
    c.gives(Dense.filled(INT64, 300), sum, c.filled(1, 300));
    c.add(sum, c.edges());
    if (c.dtype() == INT32) {
      c.gives(Dense.filled(INT64, 3.0 * Integer.MAX_VALUE), sum, c.filled(Integer.MAX_VALUE, 3));
    } else if (c.dtype() == INT64) {
      c.gives(c.integers(Long.MIN_VALUE + 1).reshape(), sum, c.integers(Long.MAX_VALUE, 2));
    }
  }

  /** Rows that hold each pair of edge values, then longer ones with a NaN in each place. */
  private static List<Dense> hardRows(Cases c) {
    Dense edges = c.edges();
    int n = edges.size();
    Dense pairs =
        Dense.ofCells(
            c.dtype(), Dims.of(n * n, 2), i -> edges.cell(i % 2 == 0 ? i / 2 / n : i / 2 % n));
    if (!c.dtype().isFloat()) {
      return List.of(pairs);
    }
    Dense plain = c.values(37, 37);
    Dense diagonal = Dense.ofReals(c.dtype(), plain.dims(), i -> i % 38 == 0 ? NAN : plain.real(i));
    return List.of(
        pairs, diagonal, c.filled(-INF, 2, 37), c.filled(INF, 2, 37), c.filled(NAN, 2, 37));
  }

  private static void onHardRows(Cases c, IntFunction<Op> op) {
    for (Dense rows : hardRows(c)) {
      c.add(op.apply(1), rows);
      c.add(op.apply(0), Movement.transpose(rows));
    }
  }

  private static void extremes(Cases c) {
    for (Reduction reduction : List.of(Reduction.MAX, Reduction.MIN)) {
      if (c.dtype().isFloat()) {
        c.gives(c.scalar(NAN), reduction.overAll(), c.vector(1, NAN, 3, 0));
      }
      onHardRows(c, reduction::over);
      c.refused(reduction.overAll(), c.values(0, 3));
      c.refused(reduction.over(0), c.values(0, 3));
    }
  }

  private static void argExtremes(Cases c) {
    for (IntFunction<Op> op : List.<IntFunction<Op>>of(AxisOps::argmax, AxisOps::argmin)) {
      if (c.dtype().isFloat()) {
        c.gives(Dense.filled(INT64, 1), op.apply(0), c.vector(1, NAN, 3, 0));
        c.gives(Dense.filled(INT64, 0), op.apply(0), c.vector(NAN, 1, 3));
      }
      alongAxes(c, op, c::tied);
      onHardRows(c, op);
      c.refused(op.apply(0), c.values(0, 3));
    }
  }

  /** Each extreme occurs many times, in the shares of different threads, and so do a few NaNs. */
  private static void largeOrders(Cases c, Op largest, Op smallest) {
    for (int[] dims : LARGE) {
      Dense x = c.uniform(-500, 500, dims);
      Dense whole = Dense.ofReals(c.dtype(), dims, i -> Math.rint(x.real(i)));
      List<Dense> operands =
          c.dtype().isFloat()
              ? List.of(whole, c.sprinkled(whole, 2 * dims[1] / 3, NAN))
              : List.of(whole);
      for (Dense operand : operands) {
        c.add(largest, operand);
        c.add(smallest, operand);
      }
    }
  }

  private static void sorting(Cases c) {
    Function<int[], Dense> operand = dims -> c.sprinkled(c.tied(dims), 6, NAN, -NAN, INF, -INF);
    if (c.dtype().isFloat()) {
      Dense x = c.vector(2, NAN, 0, -0.0, 2, -1);
      c.gives(Dense.integers(INT64, 5, 2, 3, 0, 4, 1), AxisOps.argsort(0), x);
      c.gives(Dense.integers(INT64, 1, 0, 4, 2), AxisOps.topIndices(4, 0), x);
    }
    alongAxes(c, AxisOps::argsort, operand);
    alongAxes(c, axis -> AxisOps.topIndices(1, axis), operand);
    c.add(AxisOps.argsort(0), c.edges());
    c.add(AxisOps.argsort(0), c.values(0, 3));
    for (int k : new int[] {0, 3, 40}) {
      Dense x = operand.apply(Dims.of(2, 40, 3));
      c.add(AxisOps.topValues(k, 1), x);
      c.add(AxisOps.topIndices(k, -2), x);
    }
    c.add(AxisOps.topValues(c.edges().size(), 0), c.edges());
    c.refused(AxisOps.topValues(4, 0), c.values(3));
    c.refused(AxisOps.topValues(-1, 0), c.values(3));
  }

  private static void largeSorts(Cases c) {
    c.add(AxisOps.argsort(0), c.sprinkled(c.tied(40_001), 100, NAN));
    c.add(AxisOps.argsort(0), c.values(301, 67));
    c.add(AxisOps.topIndices(100, 1), c.sprinkled(c.tied(67, 301), 100, NAN));
  }

  private static void runningSums(Cases c) {
    alongAxes(c, AxisOps::cumsum, c::values);
    c.add(AxisOps.cumsum(0), c.values(0, 3));
    c.add(
        AxisOps.cumsum(1),
        c.dtype().isFloat()
            ? c.vector(1, INF, 2, -INF, 1, 2, NAN, 3).reshape(2, 4)
            : Movement.tile(c.edges(), 1, 2));
  }

  private static void longRunningSums(Cases c) {
    c.add(AxisOps.cumsum(0), c.filled(0.1, 50_000, 2));
    c.add(AxisOps.cumsum(1), c.filled(0.1, 2, 50_000));
  }
}
