package org.isotensor.internal.host.product;

import org.isotensor.internal.host.elements.Elements;

/**
 * Keeps a tile of results in vector registers. A panel of the lanes, one tile wide, stays in the
 * first-level cache while all the packed factors stream past it.
 */
record TileRoute(Tile tile) implements Route {
  /** So many columns are read out of an engine at once. */
  private static final int STAGED_COLUMNS = 256;

  @Override
  public int mostRows() {
    return 44 * tile.rows();
  }

  @Override
  public int mostColumns() {
    return 1024;
  }

  @Override
  public double cost(Sheet factors, Sheet lanes) {
    double rows = Elements.ceilDiv(factors.rows(), Tile.LEAST_ROWS) * (double) Tile.LEAST_ROWS;
    double panels = Elements.ceilDiv(lanes.columns(), tile.columns());
    double edge = lanes.columns() % tile.columns() == 0 ? 0 : 30.0 * (rows + lanes.rows());
    return rows * panels * (8 + 1.2 * lanes.rows())
        + edge
        + Route.costOfCopy(factors)
        + Route.costOfCopy(lanes);
  }

  @Override
  public void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space) {
    int height = totals.rows();
    int width = totals.columns();
    // Rows and columns past the edge hold what was there before, and their results are dropped.
    Sheet packed = space.factors.sheet(height + tile.rows(), CHAIN, Tile.PITCH);
    for (int done = 0, depth; done < lanes.rows(); done += depth) {
      depth = Math.min(CHAIN, lanes.rows() - done);
      factors.part(0, height, done, depth).inArray(space.staging).copyTo(packed);
      for (int left = 0; left < width; left += STAGED_COLUMNS) {
        int count = Math.min(STAGED_COLUMNS, width - left);
        multiplyPanels(
            packed.array(),
            lanes.part(done, depth, left, count).inArray(space.staging),
            totals.part(0, height, left, count),
            done == 0,
            space);
      }
    }
  }

  private void multiplyPanels(
      Object packed, Sheet lanes, Sheet totals, boolean isFirst, Workspace space) {
    int depth = lanes.rows();
    int whole = tile.columns();
    Sheet panel = space.lanes.sheet(depth, whole, whole);
    for (int left = 0; left < lanes.columns(); left += whole) {
      int width = Math.min(whole, lanes.columns() - left);
      Sheet source = lanes.part(0, depth, left, width);
      Sheet target = totals.part(0, totals.rows(), left, width);
      if (width == whole && source.hasDenseRows()) {
        tile.pack(source.array(), source.origin(), source.rowStride(), depth, panel.array());
      } else {
        source.copyTo(panel);
      }
      if (width == whole) {
        multiplyPanel(packed, panel, target, isFirst, space);
      } else {
        Sheet widened = space.edge.sheet(target.rows(), width, whole);
        if (!isFirst) {
          target.copyTo(widened);
        }
        multiplyPanel(packed, panel, widened, isFirst, space);
        widened.copyTo(target);
      }
    }
  }

  private void multiplyPanel(
      Object packed, Sheet panel, Sheet totals, boolean isFirst, Workspace space) {
    Object lanes = panel.array();
    Object sums = totals.array();
    Object chains = space.chains.sheet(tile.rows(), tile.columns(), tile.columns()).array();
    int pitch = totals.rowStride();
    for (int top = 0; top < totals.rows(); top += tile.rows()) {
      int height = Math.min(tile.rows(), totals.rows() - top);
      tile.runChains(packed, top * Tile.PITCH, height, lanes, panel.rows(), chains);
      tile.add(chains, height, sums, totals.origin() + top * pitch, pitch, isFirst);
    }
  }
}
