package org.isotensor.internal.generator;

import org.jspecify.annotations.Nullable;

/**
 * Some elements of a region, in row-major order.
 *
 * @param offset that of the tile in which they lie
 * @param positions their ascending positions in the tile, or null for its first {@code count}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sites(int offset, int @Nullable [] positions, int count) {
  public static Sites tile(int offset, int count) {
    return new Sites(offset, null, count);
  }

  /** Returns some of the elements of this tile. */
  public Sites among(int[] chosen, int chosenCount) {
    return chosenCount == count ? this : new Sites(offset, chosen, chosenCount);
  }
}
