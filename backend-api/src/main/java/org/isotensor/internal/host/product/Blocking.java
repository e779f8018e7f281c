package org.isotensor.internal.host.product;

import org.isotensor.internal.host.elements.Elements;

/** How one matrix of results is cut into blocks, of which those at the edges may be smaller. */
record Blocking(int height, int width, int down, int across) {
  // Multiples of every tile's size, so that only the last block has ragged edges.
  private static final int ROW_UNIT = 12;
  private static final int COLUMN_UNIT = 32;

  /** Makes the blocks as large as the route likes, since each packs its operands anew. */
  static Blocking of(int batch, int rows, int columns, Route route, int threads) {
    int down = Elements.ceilDiv(rows, route.mostRows());
    int across = Elements.ceilDiv(columns, route.mostColumns(rows));
    while (!sharesEvenly((long) batch * down * across, threads)) {
      if (rows / down > columns / across) {
        down++;
      } else {
        across++;
      }
    }
    int height = side(rows, down, ROW_UNIT);
    int width = side(columns, across, COLUMN_UNIT);
    return new Blocking(
        height, width, Elements.ceilDiv(rows, height), Elements.ceilDiv(columns, width));
  }

  int count() {
    return down * across;
  }

  int top(int block) {
    return block % down * height;
  }

  int left(int block) {
    return block / down * width;
  }

  private static boolean sharesEvenly(long blocks, int threads) {
    return blocks % threads == 0 || blocks >= 4L * threads;
  }

  private static int side(int length, int parts, int unit) {
    int even = Elements.ceilDiv(length, parts);
    return even < 4 * unit ? even : Elements.ceilDiv(even, unit) * unit;
  }
}
