package org.isotensor.internal.host.reduction;

import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.BinaryOp;

/**
 * The lines along an axis, and the steps between their elements and one number for each. Terms are
 * views that are computed a tile at a time, so a statistic stores only those numbers.
 */
public record Lines(Workers workers, Axis axis) {
  double[] reduce(Reduction reduction, Elements terms) {
    double[] totals = new double[axis.lines()];
    reduction.apply(workers, terms, axis, Elements.of(DType.FLOAT64, totals));
    return totals;
  }

  /** Returns the first element of each line. */
  double[] firsts(Elements x) {
    return (double[]) Strided.slice(x, axis, 0, 1, 1).as(DType.FLOAT64).readWhole(workers);
  }

  /** Returns a view that combines each element with its line's number, in the elements' dtype. */
  Elements combine(Elements x, BinaryOp op, double[] numbers) {
    Object rounded = Elements.of(DType.FLOAT64, numbers).as(x.dtype()).readWhole(workers);
    Elements spread =
        Strided.broadcast(
            Elements.of(x.dtype(), rounded),
            Shape.of(axis.outer(), 1, axis.inner()),
            Shape.of(axis.outer(), axis.length(), axis.inner()));
    return BinaryLoops.view(op, x, spread);
  }

  double[] each(IntToDoubleFunction ofLine) {
    double[] numbers = new double[axis.lines()];
    write(ofLine, Elements.of(DType.FLOAT64, numbers));
    return numbers;
  }

  /** Rounds a number for each line to the result's dtype. */
  void write(IntToDoubleFunction ofLine, Elements result) {
    result
        .widened()
        .writeInParts(
            workers,
            Elements.CHUNK,
            (offset, to, at, count) -> {
              double[] numbers = (double[]) to;
              for (int i = 0; i < count; i++) {
                numbers[at + i] = ofLine.applyAsDouble(offset + i);
              }
            });
  }
}
