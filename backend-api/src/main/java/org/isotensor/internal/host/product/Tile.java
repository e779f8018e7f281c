package org.isotensor.internal.host.product;

/** A block of results that is small enough to stay in vector registers for a whole chain. */
interface Tile {
  /** The distance between packed rows of factors; a constant saves a register for each row. */
  int PITCH = Route.CHAIN + 16;

  /**
   * Every tile can also be computed with just so many rows. Six would fit into 16 registers, but
   * JDK 17 loads their factors early and then keeps sums in memory, which halves the speed.
   */
  int LEAST_ROWS = 4;

  int rows();

  int columns();

  /** Deals {@code count} consecutive pieces of a tile's width out to one row of as many panels. */
  void pack(Object from, int start, int count, Object[] panels, int row);

  /**
   * Runs one chain for each element of at least {@code height} rows, into a dense tile. Operands
   * start at index 0, since with offsets JDK 17 runs out of registers.
   */
  void runChains(Object factors, int height, Object panel, int depth, Object chains);

  /** Adds a corner of the chains to the totals, or for the first chain, to zeros. */
  void add(Object chains, int height, int width, Object totals, int at, int pitch, boolean isFirst);
}
