package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Elements;

/** One thread's reader of weights, each as a float64 share of the greatest in its row. */
final class Shares {
  /** Keeps a positive weight positive, even after it is divided by an exponential value. */
  private static final double LEAST_SHARE = 1e-300;

  private final Weights weights;
  private final Column shares;
  private final Column logits;

  Shares(Weights weights) {
    this.weights = weights;
    int capacity = weights.rowsPerTile() * weights.length;
    shares = Column.of(DType.FLOAT64, capacity);
    logits =
        Column.of(
            weights.elements.dtype(), weights.areLogits ? Math.min(capacity, Elements.TILE) : 0);
  }

  /** Returns those of a tile of rows, which the caller may change. */
  Column load(int firstRow) {
    int size = Math.min(weights.rowsPerTile(), weights.rows() - firstRow) * weights.length;
    double[] x = (double[]) shares.array();
    int offset = firstRow * weights.length;
    if (weights.areLogits) {
      for (int done = 0; done < size; done += logits.size()) {
        exponentiate(offset + done, Math.min(Elements.TILE, size - done));
        Cast.convert(logits.array(), 0, DType.FLOAT64, x, done, logits.size());
      }
    } else {
      weights.elements.as(DType.FLOAT64).read(offset, x, 0, size);
      for (int start = 0, row = firstRow; start < size; start += weights.length, row++) {
        divide(x, start, start + weights.length, weights.tops[row]);
      }
    }
    return shares.resize(size);
  }

  private void exponentiate(int offset, int count) {
    weights.elements.read(offset, logits.array(), 0, count);
    for (int from = 0, row = offset / weights.length, to; from < count; from = to, row++) {
      to = Math.min(count, (row + 1) * weights.length - offset);
      logits.add(-weights.tops[row], from, to);
    }
    logits.resize(count).exp();
  }

  private static void divide(double[] x, int start, int end, double top) {
    for (int i = start; i < end; i++) {
      x[i] = x[i] == 0 ? 0 : Math.max(x[i] / top, LEAST_SHARE);
    }
  }
}
