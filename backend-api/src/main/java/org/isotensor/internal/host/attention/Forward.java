package org.isotensor.internal.host.attention;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.parallel.Workers;

/**
 * Attention, a block of queries at a time. A block holds whole rows of scores, so nothing is
 * rescaled along the way, and a row's bits depend neither on the other rows nor on hidden keys.
 */
public record Forward(Scoring scoring, HeadElements result, HeadElements logSums) {
  /** Several tasks for each thread even out causal work, whose later blocks take longer. */
  private static final int TASKS_PER_THREAD = 8;

  public void run(Workers workers) {
    int height = scoring.blockHeight();
    int blocks = Elements.ceilDiv(scoring.rowsPerGroup(), height);
    int count = scoring.groups() * blocks;
    int share = Elements.ceilDiv(count, TASKS_PER_THREAD * workers.threads());
    workers.forEach(
        count,
        Math.max(share, Elements.grain(scoring.cost(height))),
        (start, end) -> {
          for (int block = (int) start, taken; block < end; block += taken) {
            int first = block % blocks;
            taken = (int) Math.min(blocks - first, end - block);
            long endRow = Math.min(scoring.rowsPerGroup(), (long) (first + taken) * height);
            attend(block / blocks, first * height, (int) endRow);
          }
        });
  }

  private void attend(int group, int start, int end) {
    int most = scoring.blockHeight();
    Block keys = scoring.rowsOf(scoring.keys(), group).view().rows(0, scoring.keysFor(end));
    Block values = scoring.rowsOf(scoring.values(), group).view().rows(0, scoring.keysFor(end));
    // One block, as in decoding, reads the keys and values once, so they stream from their place.
    if (end - start <= most) {
      attend(group, start, end - start, keys, values);
      return;
    }
    try (Loan loan = new Loan(scoring.dtype())) {
      Block ownKeys = keys.copy(loan);
      Block ownValues = values.copy(loan);
      for (int top = start, height; top < end; top += height) {
        height = Math.min(most, end - top);
        attend(group, top, height, ownKeys, ownValues);
      }
    }
  }

  private void attend(int group, int top, int height, Block keys, Block values) {
    try (Loan loan = new Loan(scoring.dtype())) {
      Block queries = scoring.scaledQueries(group, top, height, loan);
      Weights weights = new Weights(scoring.scores(group, top, queries, keys, loan));
      Block powers = weights.powers();
      Block sums = WeightedSums.of(powers, values.rows(0, powers.width()), loan);
      weights.normalize(sums);
      scoring.rowsOf(result, group).write(top, sums);
      scoring.rowsOf(logSums, group).write(top, weights.logSums(loan));
    }
  }
}
