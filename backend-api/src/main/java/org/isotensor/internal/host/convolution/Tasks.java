package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Shares the blocks of one kernel's result among threads. No choice made here changes a bit. */
final class Tasks {
  /** So many multiplications are worth handing to another thread. */
  private static final double SHARE = 200_000;

  /** A block, given its part of each of two cuts. */
  @FunctionalInterface
  interface Block {
    void compute(int group, Range rows, Range columns);
  }

  private final Workers workers;
  private final int shares;

  Tasks(Workers workers, double multiplications) {
    this.workers = workers;
    this.shares = (int) Math.max(1, Math.min(8.0 * workers.threads(), multiplications / SHARE));
  }

  /**
   * Cuts a length into parts of at most about {@code most}, and further while that evens out the
   * threads' work. Parts stay large, since each prepares its operands anew.
   *
   * @param others how many blocks there are for each part
   */
  Cut cut(int length, int most, int unit, long others) {
    int threads = Math.min(workers.threads(), shares);
    int parts = Elements.ceilDiv(length, most);
    while (parts * others % threads != 0 && parts * others < 4L * threads) {
      parts++;
    }
    return Cut.into(length, parts, unit);
  }

  void run(int groups, Cut rows, Cut columns, Block block) {
    int down = rows.count();
    int across = columns.count();
    int count = groups * down * across;
    workers.forEach(
        count,
        Elements.ceilDiv(count, shares),
        (start, end) -> {
          for (int i = (int) start; i < end; i++) {
            block.compute(i / down / across, rows.get(i % down), columns.get(i / down % across));
          }
        });
  }
}
