package org.isotensor.internal.host.product;

/**
 * The inner loops of {@link NarrowRoute}. They take a group of rows at a time: {@link #RUN}
 * consecutive rows from each of several streams, which lie equally far apart.
 */
interface NarrowChains {
  /** The consecutive rows that a group has from each stream. */
  int RUN = 4;

  /** The bytes of a row are a multiple of this. */
  int STEP = 16;

  int streams();

  /** Estimates the cycles for each weight. */
  double cost(int bytesOfWeight, int columns);

  /**
   * Adds the chains of a group, in order, to its sums.
   *
   * @param heads the first row of each stream, as narrow elements in an array
   * @param pitch the distance from a row to the next of its stream
   * @param columns each as a dense row in an array
   * @param sums {@code [columns, RUN, streams]}
   */
  void add(Sheet heads, int pitch, Sheet columns, float[] sums, Workspace space);
}
