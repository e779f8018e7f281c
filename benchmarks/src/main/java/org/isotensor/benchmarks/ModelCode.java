package org.isotensor.benchmarks;

import java.util.List;

/** The pieces of {@link ModelBenchmark}, written for Isotensor or for one engine. */
interface ModelCode extends AutoCloseable {
  /** Multiplies {@code [1, in]} by the transpose of {@code [out, in]}. */
  Job rowTimesTransposed(Sample row, Sample weights);

  /**
   * Splits {@code [batch, steps, width]} into its steps, sums the product of each with its own
   * weights to a loss, and gives the gradient of that.
   */
  Job splitGradient(Sample sequence, List<Sample> weights);

  /** Adds to distinct rows of a matrix. */
  Job addToRows(Sample table, int[] rows, Sample updates);

  /**
   * Writes {@code [heads, 1, width]} as key number {@code filled} of {@code [heads, n, width]}, and
   * multiplies a query of that shape by the transpose of the keys so far.
   */
  Job appendAndScore(Sample cache, int filled, Sample key, Sample query);

  /** Finds the largest elements of a vector with their indices, and gives the elements. */
  Job topK(Sample logits, int k);

  @Override
  void close();
}
