package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.Samples.FLOATS;
import static org.isotensor.tck.internal.Samples.WIDE;
import static org.isotensor.tck.internal.random.ParameterGrid.COLUMNS;
import static org.isotensor.tck.internal.random.ParameterGrid.ROWS;
import static org.isotensor.tck.internal.random.StreamChecks.SEED;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;

/** Draws whose parameters are tensors, and their gradients. */
final class ParameterChecks {
  /** A little more than one tile of the host. */
  private static final Shape LARGE = Shape.of(700, ROWS, COLUMNS);

  private static final Shape SMALL = Shape.of(2, ROWS, COLUMNS);

  private ParameterChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each("22.3", "parameters that broadcast", WIDE, ParameterChecks::values),
            List.of(
                Check.of("22.3", "whole, single and empty parameters", ParameterChecks::shapes),
                Check.of("22.3", "trials that are integers", ParameterChecks::integerTrials)
                    .needs(DType.INT32)),
            Check.each("22.4", "first and second derivatives", FLOATS, ParameterChecks::gradients))
        .flatMap(List::stream)
        .toList();
  }

  private static void values(Context c, DType dtype) {
    Backend k = c.backend();
    Shape whole = Shape.of(1L << 40, ROWS, COLUMNS);
    Region region = Region.of(new long[] {1L << 39, 0, 0}, SMALL.toLongArray());
    for (Family family : Family.values()) {
      if (family.gives(dtype)) {
        ParameterGrid grid = ParameterGrid.of(family);
        List<Tensor> parameters = grid.tensors(k, dtype.isFloat() ? dtype : FLOAT32);
        Shape shape = dtype == FLOAT32 ? LARGE : Shape.of(50, ROWS, COLUMNS);
        Expect expect = c.expect("random").with(family).with(dtype).seed(SEED);
        expect.tensor(
            grid.expected(dtype, SEED, 0, (int) shape.size()),
            shape,
            k.random(family, parameters, shape, dtype, SEED));
        expect
            .with(region)
            .tensor(
                grid.expected(dtype, SEED, region.start(0) * ROWS * COLUMNS, (int) SMALL.size()),
                SMALL,
                k.random(family, parameters, whole, dtype, SEED, region));
      }
    }
  }

  private static void shapes(Context c) {
    Backend k = c.backend();
    for (Family family : List.of(Family.NORMAL, Family.GAMMA, Family.BINOMIAL)) {
      ParameterGrid grid = ParameterGrid.of(family);
      List<Tensor> parameters = grid.tensors(k, FLOAT32);
      Expect expect = c.expect("random").with(family).seed(SEED);
      List<Tensor> whole = parameters.stream().map(x -> x.broadcastTo(LARGE)).toList();
      expect
          .with("a parameter for each element")
          .tensor(
              Elements.of(k.random(family, parameters, LARGE, FLOAT32, SEED)),
              LARGE,
              k.random(family, whole, LARGE, FLOAT32, SEED));

      List<Tensor> single =
          List.of(
              k.constant(grid.byRow().get(ROWS - 1), Shape.of()),
              k.constant(grid.byColumn().get(COLUMNS - 1), Shape.of()));
      for (Shape shape : List.of(Shape.of(), SMALL)) {
        StreamChecks.requireStream(
            c,
            grid.at(SMALL.size() - 1),
            FLOAT32,
            shape,
            SEED,
            k.random(family, single, shape, FLOAT32, SEED));
      }

      Tensor empty = k.constant(1, Shape.of(0));
      Shape none = Shape.of(2, 0);
      expect.type(FLOAT32, none, k.random(family, List.of(empty, empty), none, FLOAT32, SEED));
    }
  }

  private static void integerTrials(Context c) {
    Backend k = c.backend();
    int trials = (1 << 24) + 1;
    List<Tensor> parameters =
        List.of(k.constant(trials, SMALL, DType.INT32), k.constant(0.75, Shape.of()));
    StreamChecks.requireStream(
        c,
        Distribution.binomial(trials, 0.75),
        DType.INT32,
        SMALL,
        SEED,
        k.random(Family.BINOMIAL, parameters, SMALL, DType.INT32, SEED));
  }

  /** The loss is half the sum of squares, so an element's gradient is the element. */
  private static void gradients(Context c, DType dtype) {
    Backend k = c.backend();
    for (Family family : Family.values()) {
      ParameterGrid grid = ParameterGrid.of(family);
      List<Tensor> parameters = grid.tensors(k, dtype);
      Elements y = grid.expected(dtype, SEED, 0, (int) SMALL.size());
      for (int which = 0; which < parameters.size(); which++) {
        Tensor parameter = parameters.get(which);
        IntToDoubleFunction slope = slopes(grid, which, y);
        IntUnaryOperator place =
            family == Family.DIRICHLET
                ? i -> i % (ROWS * COLUMNS)
                : which == 0 ? i -> i / COLUMNS % ROWS : i -> i % COLUMNS;
        // A log-normal value is an exponential, so its own second derivative adds as much again.
        double twice = family == Family.LOG_NORMAL ? 2 : 1;
        Expect expect = c.expect("random").with(family).with(dtype).with("parameter " + which);
        try (Tape outer = k.tape();
            Tape inner = k.tape()) {
          outer.watch(parameter);
          inner.watch(parameter);
          Tensor loss = k.random(family, parameters, SMALL, dtype, SEED).square().sum().mul(0.5);
          Tensor first = inner.gradient(loss, parameter);
          requireSums(expect, first, place, i -> y.value(i) * slope.applyAsDouble(i));
          requireSums(
              expect.with("second derivative"),
              outer.gradient(first.sum(), parameter),
              place,
              i -> twice * slope.applyAsDouble(i) * slope.applyAsDouble(i));
        }
      }
    }
  }

  /** Returns each element's derivative for one of its parameters. */
  private static IntToDoubleFunction slopes(ParameterGrid grid, int which, Elements y) {
    Family family = grid.family();
    ParameterGrid standard =
        new ParameterGrid(
            family == Family.LOG_NORMAL ? Family.NORMAL : family,
            switch (family) {
              case GAMMA -> grid.byRow();
              case EXPONENTIAL -> List.of(1.0, 1.0, 1.0, 1.0);
              default -> List.of(0.0, 0.0, 0.0, 0.0);
            },
            List.of(1.0, 1.0, 1.0));
    IntToDoubleFunction x = i -> standard.expected(y.dtype(), SEED, i, 1).value(0);
    return switch (family) {
      case UNIFORM -> which == 0 ? i -> 1 - x.applyAsDouble(i) : x;
      case NORMAL, GUMBEL, LAPLACE, LOGISTIC, CAUCHY -> which == 0 ? i -> 1 : x;
      case LOG_NORMAL -> which == 0 ? y::value : i -> y.value(i) * x.applyAsDouble(i);
      case EXPONENTIAL -> x;
      case GAMMA -> which == 0 ? i -> 0 : x;
      default -> i -> 0;
    };
  }

  private static void requireSums(
      Expect expect, Tensor actual, IntUnaryOperator place, IntToDoubleFunction term) {
    double[] sums = new double[(int) actual.shape().size()];
    double[] magnitudes = new double[sums.length];
    for (int i = 0; i < SMALL.size(); i++) {
      sums[place.applyAsInt(i)] += term.applyAsDouble(i);
      magnitudes[place.applyAsInt(i)] += Math.abs(term.applyAsDouble(i));
    }
    double relative = actual.dtype() == FLOAT32 ? 1e-5 : 1e-13;
    expect.close(sums, actual.toDoubleArray(), i -> relative * magnitudes[i]);
  }
}
