package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.host.elements.Elements;

/** One thread's reader of weights, each as a float64 share of the greatest in its row. */
final class Shares {
  /** Keeps a positive weight positive, even after it is divided by an exponential value. */
  private static final double LEAST_SHARE = 1e-300;

  private final Weights weights;
  private final Elements entries;
  private final Column shares;
  private final Column logits;

  Shares(Weights weights) {
    this.weights = weights;
    int capacity = weights.rowsPerTile() * weights.length;
    shares = Column.of(DType.FLOAT64, capacity);
    entries = weights.areLogits ? weights.elements.computed() : weights.elements.as(DType.FLOAT64);
    logits = Column.of(entries.dtype(), weights.areLogits ? Math.min(capacity, Elements.TILE) : 0);
  }

  /** Returns those of a tile of rows that are no logits. The caller may change them. */
  Column load(int firstRow) {
    int size = sizeFrom(firstRow);
    double[] x = (double[]) shares.array();
    entries.read(firstRow * weights.length, x, 0, size);
    for (int start = 0, row = firstRow; start < size; start += weights.length, row++) {
      divide(x, start, start + weights.length, weights.tops[row]);
    }
    return shares.resize(size);
  }

  /** Returns the running sums along each of a tile of rows. */
  Column sums(int firstRow) {
    int size = sizeFrom(firstRow);
    if (weights.areLogits) {
      for (int done = 0; done < size; done += logits.size()) {
        exponentiate(firstRow * weights.length + done, Math.min(Elements.TILE, size - done));
        accumulate(logits, done);
      }
    } else {
      accumulate(load(firstRow), 0);
    }
    return shares.resize(size);
  }

  private int sizeFrom(int firstRow) {
    return Math.min(weights.rowsPerTile(), weights.rows() - firstRow) * weights.length;
  }

  private void exponentiate(int offset, int count) {
    entries.read(offset, logits.array(), 0, count);
    for (int from = 0, row = offset / weights.length, to; from < count; from = to, row++) {
      to = Math.min(count, (row + 1) * weights.length - offset);
      logits.add(-weights.tops[row], from, to);
    }
    logits.resize(count).exp();
  }

  /** Writes the sums from the index {@code at} on, which may lie within a row. */
  private void accumulate(Column terms, int at) {
    double[] sums = (double[]) shares.array();
    int withinRow = at % weights.length;
    for (int from = 0, to; from < terms.size(); from = to, withinRow = 0) {
      to = from + Math.min(terms.size() - from, weights.length - withinRow);
      double sum = withinRow == 0 ? 0 : sums[at - 1];
      for (int i = from; i < to; i++) {
        sum += terms.get(i);
        sums[at + i] = sum;
      }
    }
  }

  private static void divide(double[] x, int start, int end, double top) {
    for (int i = start; i < end; i++) {
      x[i] = x[i] == 0 ? 0 : Math.max(x[i] / top, LEAST_SHARE);
    }
  }
}
