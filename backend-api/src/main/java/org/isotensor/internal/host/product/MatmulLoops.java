package org.isotensor.internal.host.product;

/** The inner loops that need no Vector API, over arrays of one type. */
interface MatmulLoops {
  /** So many independent chains hide the latency of a fused multiply-add. */
  int CHAINS = 8;

  /** Adds four rows in turn, each times its factor. JDK 17 does not vectorise a larger loop. */
  void addFourRows(Object factors, int at, Object[] rows, Object sums, int count);

  void addRow(Object factors, int at, Object row, Object sums, int count);

  void addAndClear(Object sums, Object totals, int count);

  void clear(Object row, int count);

  /**
   * Runs one chain for each of up to {@link #CHAINS} rows against one column, and adds them to a
   * column of the totals, or for the first chain, to zeros.
   */
  void addChains(
      Object rows,
      int start,
      int stride,
      int height,
      Object column,
      int from,
      int depth,
      Object totals,
      int at,
      int pitch,
      boolean isFirst);
}
