package org.isotensor.internal.host.attention;

import org.isotensor.internal.host.elements.Loan;

/**
 * Matrix products in which a weight of 0 leaves its term out, so that a hidden NaN or infinity has
 * no effect. Leaving out a finite term of weight 0 changes no bit.
 */
final class WeightedSums {
  /** The length of a product's chains, at whose ends a sum can be cut without changing a bit. */
  private static final int CHAIN = 256;

  private WeightedSums() {}

  /** Returns {@code weights @ rows} as a new block. The rows must follow each other. */
  static Block of(Block weights, Block rows, Loan loan) {
    if (rows.elements().array() == null) {
      return streamed(weights, rows, loan);
    }
    Block sums = weights.times(rows, loan);
    // A term that is not finite spoils its whole column, so one row shows it.
    for (int j = 0; j < sums.width(); j++) {
      if (!Double.isFinite(sums.get(0, j))) {
        redoWithoutZeros(weights, rows, sums);
        break;
      }
    }
    return sums;
  }

  /** Uses each piece of the rows while it is still in the cache. */
  private static Block streamed(Block weights, Block rows, Loan loan) {
    Block sums = Block.zeros(weights.height(), rows.width(), loan);
    for (int done = 0, count; done < rows.height(); done += count) {
      count = Math.min(CHAIN, rows.height() - done);
      try (Loan piece = new Loan(rows.dtype())) {
        sums.add(of(weights.columns(done, count), rows.rows(done, count).copy(piece), piece));
      }
    }
    return sums;
  }

  private static void redoWithoutZeros(Block weights, Block rows, Block sums) {
    int width = rows.width();
    for (int i = 0; i < weights.height(); i++) {
      try (Loan loan = new Loan(rows.dtype())) {
        Block terms = rows.copy(loan);
        for (int j = 0; j < terms.height(); j++) {
          if (weights.get(i, j) == 0) {
            terms.loops().fill(terms.array(), j * width, (j + 1) * width, 0);
          }
        }
        sums.elements().write(i * width, weights.rows(i, 1).times(terms, loan).array(), 0, width);
      }
    }
  }
}
