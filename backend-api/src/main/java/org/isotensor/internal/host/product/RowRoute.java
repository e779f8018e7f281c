package org.isotensor.internal.host.product;

import org.isotensor.internal.host.elements.PrimitiveArrays;

/**
 * Adds multiples of whole rows, in loops that HotSpot vectorises by itself. JDK 17 does so only if
 * all arrays share one index, so each row is copied into an array of its own.
 *
 * @param vectorLanes how many elements the processor's vectors are thought to hold
 */
record RowRoute(MatmulLoops loops, int elementBytes, int vectorLanes) implements Route {
  /** So many rows of the lanes are added in one loop, and stay in the first-level cache. */
  private static final int STRIP = 4;

  /** So many rows of transposed lanes use up the cache lines that they are read from. */
  private static final int TRANSPOSED_STRIP = 32;

  @Override
  public int mostRows() {
    return 64;
  }

  /** With very few rows the lanes are used once, and longer runs leave main memory faster. */
  @Override
  public int mostColumns(int rows) {
    return (rows <= 2 ? 16384 : 4096) / elementBytes;
  }

  @Override
  public double cost(Sheet factors, Sheet lanes) {
    double loop = Math.min(3.0 * lanes.columns(), 60) + 3.2 * lanes.columns() / vectorLanes;
    double copies = Math.ceil((double) factors.rows() / mostRows());
    return factors.rows() * (3 + lanes.rows() / 4.0) * (10 + loop)
        + copies * Route.costOfCopy(lanes)
        + Route.costOfDenseRows(factors);
  }

  @Override
  public void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space) {
    int height = totals.rows();
    int width = totals.columns();
    // The strip's rows, then the running chains, then the totals.
    Object[] rows = space.rows.take(STRIP + 2 * height, width);
    for (int i = STRIP; i < STRIP + 2 * height; i++) {
      loops.clear(rows[i], width);
    }
    for (int done = 0, depth; done < lanes.rows(); done += depth) {
      depth = Math.min(CHAIN, lanes.rows() - done);
      runChains(
          factors.part(0, height, done, depth).inDenseRows(space.staging, space.factors),
          lanes.part(done, depth, 0, width),
          rows,
          space);
      for (int i = STRIP; i < STRIP + height; i++) {
        loops.addAndClear(rows[i], rows[i + height], width);
      }
    }
    for (int i = 0; i < height; i++) {
      PrimitiveArrays.copy(
          rows[STRIP + height + i],
          0,
          totals.array(),
          totals.origin() + i * totals.rowStride(),
          width);
    }
  }

  private void runChains(Sheet factors, Sheet lanes, Object[] rows, Workspace space) {
    if (lanes.hasDenseRows()) {
      addStrips(factors, lanes, rows);
      return;
    }
    Sheet staged = lanes.inArray(space.staging);
    for (int done = 0; done < lanes.rows(); done += TRANSPOSED_STRIP) {
      int depth = Math.min(TRANSPOSED_STRIP, lanes.rows() - done);
      addStrips(
          factors.part(0, factors.rows(), done, depth),
          staged.part(done, depth, 0, lanes.columns()).inDenseRows(space.staging, space.lanes),
          rows);
    }
  }

  private void addStrips(Sheet factors, Sheet lanes, Object[] rows) {
    Object a = factors.array();
    int width = lanes.columns();
    for (int done = 0; done < lanes.rows(); done += STRIP) {
      int depth = Math.min(STRIP, lanes.rows() - done);
      for (int p = 0; p < depth; p++) {
        lanes.elements().read(lanes.origin() + (done + p) * lanes.rowStride(), rows[p], 0, width);
      }
      for (int i = 0; i < factors.rows(); i++) {
        int at = factors.origin() + i * factors.rowStride() + done;
        if (depth == STRIP) {
          loops.addFourRows(a, at, rows, rows[STRIP + i], width);
        } else {
          for (int p = 0; p < depth; p++) {
            loops.addRow(a, at + p, rows[p], rows[STRIP + i], width);
          }
        }
      }
    }
  }
}
