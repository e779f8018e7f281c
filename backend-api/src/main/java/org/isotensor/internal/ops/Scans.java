package org.isotensor.internal.ops;

import java.util.function.BiFunction;
import org.isotensor.Scan;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;

/**
 * Derives every {@link Scan} of an operation from the inclusive one, by copies alone.
 *
 * @param ofNothing the result of no elements
 * @param inclusive takes an axis that counts from the start
 */
record Scans(String op, long ofNothing, BiFunction<Tensor, Integer, Tensor> inclusive) {
  static final Scans SUMS = new Scans("cumsum", 0, Tensor::cumsum);
  static final Scans PRODUCTS = new Scans("cumprod", 1, CumulativeProducts::cumprod);

  Tensor apply(Tensor receiver, int axis, Scan scan) {
    Value x = Value.open(op, receiver);
    int along = Checks.axis(op, x.shape(), axis);
    Checks.notNull(op, "scan", scan);
    return Narrow.compose(
        op,
        x,
        wide ->
            switch (scan) {
              case INCLUSIVE -> inclusive.apply(wide, along);
              case EXCLUSIVE -> exclusive(wide, along);
              case REVERSED -> inclusive.apply(wide.flip(along), along).flip(along);
              case REVERSED_EXCLUSIVE -> exclusive(wide.flip(along), along).flip(along);
            });
  }

  private Tensor exclusive(Tensor x, int axis) {
    long[] before = new long[x.shape().rank()];
    before[axis] = Math.min(1, x.shape().dim(axis));
    return inclusive
        .apply(x.slice(axis, 0, -1), axis)
        .pad(before, new long[before.length], ofNothing);
  }
}
