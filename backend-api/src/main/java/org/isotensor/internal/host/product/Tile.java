package org.isotensor.internal.host.product;

/** A block of results that is small enough to stay in vector registers for a whole chain. */
interface Tile {
  /** The distance between packed rows of factors; a constant saves a register for each row. */
  int PITCH = Route.CHAIN + 16;

  /** A tile has at least so many rows, or a multiple of it. */
  int LEAST_ROWS = 6;

  int rows();

  int columns();

  /** Copies rows of this tile's width, which are {@code stride} apart, to follow each other. */
  void pack(Object from, int start, int stride, int depth, Object panel);

  /** Runs one chain for each element of at least {@code height} rows, into a dense tile. */
  void runChains(Object factors, int start, int height, Object panel, int depth, Object chains);

  /** Adds rows of chains to the totals, or for the first chain, to zeros. */
  void add(Object chains, int height, Object totals, int at, int pitch, boolean isFirst);
}
