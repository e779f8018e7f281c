package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * How a result depends on the other entries of the first axis. The reference computes one block of
 * entries as if it were the whole batch, and this tells what many copies of that block give.
 */
enum Coupling {
  /** Each entry has a result of its own. */
  NONE,
  /** A mean over the batch, or what is computed from one: copies change nothing. */
  STATISTIC,
  /** A sum over the batch, with the bound of a sum. */
  SUM,
  /** A sum over the batch with the bound of a matrix product, which grows with the terms. */
  PRODUCT;

  /** Returns these variants with this coupling. */
  List<Variant> of(List<Variant> variants) {
    return variants.stream().map(variant -> variant.with(this)).toList();
  }

  /** Returns the entries of a block. Coupled entries must fill a whole number of blocks. */
  int period(int entries) {
    int least = Math.min(entries, Repeated.PERIOD);
    return this == NONE
        ? least
        : IntStream.rangeClosed(least, entries)
            .filter(period -> entries % period == 0)
            .findFirst()
            .orElseThrow();
  }

  Expected ofCopies(Expected block, int copies) {
    if (this == NONE || copies == 1 || !block.dtype().isFloat()) {
      return block;
    }
    double factor = this == STATISTIC ? 1 : copies;
    // Only in float32 is the relative bound of a sum the same for any number of terms.
    boolean growsWithTerms = this == PRODUCT || block.dtype() != DType.FLOAT32;
    return block.scaled(factor, growsWithTerms ? factor * copies : factor);
  }
}
