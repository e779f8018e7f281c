package org.isotensor.internal.host.product;

import org.isotensor.internal.host.elements.Elements;

/**
 * Keeps a tile of results in vector registers. The lanes are packed into panels, one tile wide,
 * that stay in the second-level cache. They stream past a few rows of factors in the first-level
 * cache, so the totals are visited row by row.
 */
record TileRoute(Tile tile) implements Route {
  /** So many rows of transposed factors use up the cache lines that they are read from. */
  private static final int BAND = 48;

  @Override
  public int mostRows() {
    return 1056;
  }

  /** Processors with narrower vectors tend to have a smaller second-level cache too. */
  @Override
  public int mostColumns(int rows) {
    return 16 * tile.columns();
  }

  @Override
  public double cost(Sheet factors, Sheet lanes) {
    double rows = Elements.ceilDiv(factors.rows(), Tile.LEAST_ROWS) * (double) Tile.LEAST_ROWS;
    double panels = Elements.ceilDiv(lanes.columns(), tile.columns());
    int ragged = lanes.columns() % tile.columns();
    return rows * panels * (8 + 1.2 * lanes.rows())
        + (ragged == 0 ? 0 : 2.0 * ragged * factors.rows() + 10.0 * lanes.rows())
        + Route.costOfCopy(factors)
        + 2 * Route.costOfCopy(lanes);
  }

  @Override
  public void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space) {
    for (int done = 0, depth; done < lanes.rows(); done += depth) {
      depth = Math.min(CHAIN, lanes.rows() - done);
      Object[] panels = pack(lanes.part(done, depth, 0, lanes.columns()), space);
      for (int top = 0; top < totals.rows(); top += BAND) {
        int height = Math.min(BAND, totals.rows() - top);
        addBand(
            factors.part(top, height, done, depth).inDenseRows(space.staging, space.band),
            panels,
            totals.part(top, height, 0, totals.columns()),
            done == 0,
            space);
      }
    }
  }

  private Object[] pack(Sheet lanes, Workspace space) {
    int whole = tile.columns();
    int count = Elements.ceilDiv(lanes.columns(), whole);
    Object[] panels = space.panels.take(count, lanes.rows() * whole);
    Sheet source = lanes.inArray(space.staging);
    Object from = source.array();
    int packed = source.hasDenseRows() ? source.columns() / whole : 0;
    for (int p = 0; p < source.rows() && packed > 0; p++) {
      tile.pack(from, source.origin() + p * source.rowStride(), packed, panels, p);
    }
    for (int i = packed; i < count; i++) {
      Sheet part =
          source.part(0, source.rows(), i * whole, Math.min(whole, source.columns() - i * whole));
      part.copyTo(
          new Sheet(Elements.of(space.dtype, panels[i]), 0, part.rows(), part.columns(), whole, 1));
    }
    return panels;
  }

  /** Rows and columns past the edge hold what was there before, and their results are dropped. */
  private void addBand(
      Sheet factors, Object[] panels, Sheet totals, boolean isFirst, Workspace space) {
    int whole = tile.columns();
    int depth = factors.columns();
    Sheet packed = space.factors.sheet(tile.rows(), CHAIN, Tile.PITCH);
    Object rows = packed.array();
    Object sums = totals.array();
    Object chains = space.chains.sheet(tile.rows(), whole, whole).array();
    for (int top = 0; top < totals.rows(); top += tile.rows()) {
      int height = Math.min(tile.rows(), totals.rows() - top);
      factors.part(top, height, 0, depth).copyTo(packed);
      for (int i = 0; i * whole < totals.columns(); i++) {
        tile.runChains(rows, height, panels[i], depth, chains);
        int at = totals.origin() + top * totals.rowStride() + i * whole;
        int width = Math.min(whole, totals.columns() - i * whole);
        tile.add(chains, height, width, sums, at, totals.rowStride(), isFirst);
      }
    }
  }
}
