package org.isotensor.internal.host.product;

import org.isotensor.internal.host.elements.Elements;

/**
 * Runs the chains of eight rows side by side in scalar registers. It serves small matrices, and one
 * row against wide weights {@code [out, in]}, where vector lanes would need the weights transposed.
 */
record ChainRoute(MatmulLoops loops) implements Route {
  private static final int ROWS = MatmulLoops.CHAINS;

  /** Eight rows of this length stay in the first-level cache. */
  private static final int SLAB = 4 * CHAIN;

  @Override
  public int mostRows() {
    return 1024;
  }

  @Override
  public int mostColumns(int rows) {
    return 32;
  }

  @Override
  public double cost(Sheet factors, Sheet lanes) {
    double groups = Elements.ceilDiv(factors.rows(), ROWS);
    return groups * lanes.columns() * (20 + 5.0 * lanes.rows())
        + Route.costOfDenseRows(factors)
        + Route.costOfDenseRows(lanes.transposed());
  }

  @Override
  public void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space) {
    int depth = factors.columns();
    // A single column is multiplied as it streams by, so it need not stay in any cache.
    boolean streams = totals.columns() == 1 && factors.isInArray();
    int slab = streams ? 64 * SLAB : SLAB;
    for (int done = 0, count; done < depth; done += count) {
      count = Math.min(slab, depth - done);
      Sheet columns =
          lanes
              .part(done, count, 0, lanes.columns())
              .transposed()
              .inDenseRows(space.staging, space.lanes);
      int band =
          streams && factors.hasDenseRows() ? totals.rows() : ROWS * Math.max(1, SLAB / count);
      for (int top = 0; top < totals.rows(); top += band) {
        int height = Math.min(band, totals.rows() - top);
        multiply(
            factors.part(top, height, done, count).inDenseRows(space.staging, space.factors),
            columns,
            totals.part(top, height, 0, totals.columns()),
            done == 0);
      }
    }
  }

  /** Rows that run side by side lie far apart, so that each continues a stream through memory. */
  private void multiply(Sheet rows, Sheet columns, Sheet totals, boolean isFirst) {
    Object a = rows.array();
    Object b = columns.array();
    Object c = totals.array();
    int apart = Elements.ceilDiv(totals.rows(), ROWS);
    for (int top = 0; top < apart; top++) {
      int height = Elements.ceilDiv(totals.rows() - top, apart);
      for (int j = 0; j < totals.columns(); j++) {
        for (int done = 0; done < rows.columns(); done += CHAIN) {
          loops.addChains(
              a,
              rows.origin() + top * rows.rowStride() + done,
              apart * rows.rowStride(),
              height,
              b,
              columns.origin() + j * columns.rowStride() + done,
              Math.min(CHAIN, rows.columns() - done),
              c,
              totals.origin() + top * totals.rowStride() + j,
              apart * totals.rowStride(),
              isFirst && done == 0);
        }
      }
    }
  }
}
