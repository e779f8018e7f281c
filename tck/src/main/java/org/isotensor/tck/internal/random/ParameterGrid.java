package org.isotensor.tck.internal.random;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Elements;

/**
 * Parameters for a shape that ends in {@code [4, 3]}: the first differs by row, and the second by
 * column. Dirichlet's concentrations are their products. All are exact in float32.
 */
record ParameterGrid(Family family, List<Double> byRow, List<Double> byColumn) {
  static final int ROWS = 4;
  static final int COLUMNS = 3;

  /** Returns a grid that mixes the family's methods. */
  static ParameterGrid of(Family family) {
    List<Double> chances = List.of(0.0, 0.25, 0.875);
    return switch (family) {
      case UNIFORM ->
          new ParameterGrid(
              family, List.of(-3.0, 0.0, 1.0, 0x1p20), List.of(0x1p20, 0x1p20 + 1, 0x1p21));
      case NORMAL, GUMBEL, LAPLACE, LOGISTIC, CAUCHY, LOG_NORMAL ->
          new ParameterGrid(family, List.of(-2.0, 0.0, 0.5, 3.0), List.of(0.0, 0.25, 1.5));
      case BERNOULLI -> new ParameterGrid(family, List.of(0.0, 0.25, 0.875, 1.0), chances);
      case POISSON -> new ParameterGrid(family, List.of(0.0, 3.5, 100.0, 5000.0), chances);
      case BINOMIAL -> new ParameterGrid(family, List.of(0.0, 7.0, 300.0, 1e6), chances);
      case GEOMETRIC -> new ParameterGrid(family, List.of(1.0, 0.25, 0x1p-5, 0x1p-12), chances);
      default ->
          new ParameterGrid(family, List.of(0x1p-7, 0.75, 1.0, 40.0), List.of(0.5, 1.0, 3.0));
    };
  }

  /** Returns the parameters, of which the first is a view. */
  List<Tensor> tensors(Backend k, DType dtype) {
    if (family == Family.DIRICHLET) {
      List<Double> all =
          IntStream.range(0, ROWS).boxed().flatMap(row -> concentrations(row).stream()).toList();
      return List.of(upload(k, dtype, all, Shape.of(ROWS, COLUMNS)));
    }
    Tensor first = upload(k, dtype, byRow, Shape.of(1, ROWS)).transpose();
    return List.of(first, upload(k, dtype, byColumn, Shape.of(COLUMNS)))
        .subList(0, family.parameters().size());
  }

  /** Returns the distribution of an element, with numbers as its parameters. */
  Distribution at(long element) {
    int row = (int) (element / COLUMNS % ROWS);
    double first = byRow.get(row);
    double second = byColumn.get((int) (element % COLUMNS));
    return switch (family) {
      case UNIFORM -> Distribution.uniform(first, second);
      case NORMAL -> Distribution.normal(first, second);
      case BERNOULLI -> Distribution.bernoulli(first);
      case DIRICHLET -> new Distribution.Parametric(family, concentrations(row));
      default ->
          new Distribution.Parametric(
              family, List.of(first, second).subList(0, family.parameters().size()));
    };
  }

  /** Returns the reference's elements from an index on. */
  Elements expected(DType dtype, Seed seed, long first, int count) {
    Map<Long, LongUnaryOperator> streams = new HashMap<>();
    return Elements.ofBits(
        dtype,
        count,
        i ->
            streams
                .computeIfAbsent(
                    (first + i) % (ROWS * COLUMNS), cell -> Reference.stream(at(cell), dtype, seed))
                .applyAsLong(first + i));
  }

  private List<Double> concentrations(int row) {
    return byColumn.stream().map(factor -> factor * byRow.get(row)).toList();
  }

  private static Tensor upload(Backend k, DType dtype, List<Double> values, Shape shape) {
    return Elements.of(dtype, values.stream().mapToDouble(x -> x).toArray()).upload(k, shape);
  }
}
