package org.isotensor.internal.host;

import java.util.function.BiConsumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Side;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.reduction.Deviations;
import org.isotensor.internal.host.reduction.Lines;
import org.isotensor.internal.host.reduction.Magnitudes;
import org.isotensor.internal.host.reduction.Multiplication;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.host.reduction.Search;
import org.isotensor.spi.Operand;

/**
 * The host kernels of statistics and searches, which the SPI lacks. The statistics run along axis 1
 * of {@code [outer, n, inner]}, and those that reduce it give {@code [outer, 1, inner]}.
 */
public interface HostStatistics<H> extends HostFamily<H> {
  default H prod(Operand<H> x, DType dtype) {
    return reduced(x, dtype, (lines, out) -> Multiplication.totals(lines, elements(x), out));
  }

  default H cumprod(Operand<H> x, DType dtype) {
    return create(dtype, x.shape(), out -> Multiplication.running(lines(x), elements(x), out));
  }

  /** Takes the gradient of the result of either {@link #prod} or {@link #cumprod}. */
  default H productGradient(Operand<H> upstream, Operand<H> x) {
    return create(
        x.dtype(),
        x.shape(),
        out -> Multiplication.gradient(lines(x), elements(upstream), elements(x), out));
  }

  default H variance(Operand<H> x, double divisor) {
    return reduced(
        x, x.dtype(), (lines, out) -> new Deviations(lines, elements(x)).variance(divisor, out));
  }

  default H std(Operand<H> x, double divisor) {
    return reduced(
        x, x.dtype(), (lines, out) -> new Deviations(lines, elements(x)).std(divisor, out));
  }

  /** Subtracts the mean. */
  default H centred(Operand<H> x) {
    return create(x.dtype(), x.shape(), out -> new Deviations(lines(x), elements(x)).copyTo(out));
  }

  /** Takes a finite order. */
  default H norm(Operand<H> x, double order) {
    return reduced(x, x.dtype(), (lines, out) -> Magnitudes.norm(lines, elements(x), order, out));
  }

  default H logSumExp(Operand<H> x) {
    return reduced(x, x.dtype(), (lines, out) -> Magnitudes.logSumExp(lines, elements(x), out));
  }

  /** Reduces the elements as 1 or, where they are zero, as 0. */
  default H truths(Reduction reduction, Operand<H> x, DType dtype) {
    Elements truths = elements(x).as(DType.BOOL);
    return reduced(x, dtype, (lines, out) -> reduction.apply(workers(), truths, lines.axis(), out));
  }

  /** Each row of the matrix has an equal share of the values. */
  default H searchSorted(Operand<H> rows, Operand<H> values, Side side) {
    int length = (int) rows.shape().dim(1);
    return create(
        DType.INT64,
        values.shape(),
        out -> Search.places(workers(), elements(rows), length, elements(values), side, out));
  }

  default H isIn(Operand<H> x, Operand<H> candidates) {
    return create(
        DType.BOOL,
        x.shape(),
        out -> Search.isIn(workers(), elements(x), elements(candidates), out));
  }

  private H reduced(Operand<H> x, DType dtype, BiConsumer<Lines, Elements> kernel) {
    Shape result = Shape.of(x.shape().dim(0), 1, x.shape().dim(2));
    return create(dtype, result, out -> kernel.accept(lines(x), out));
  }

  private Lines lines(Operand<H> x) {
    return new Lines(workers(), Axis.of(x.shape()));
  }
}
