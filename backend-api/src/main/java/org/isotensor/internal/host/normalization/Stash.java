package org.isotensor.internal.host.normalization;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.normalization.Block.Piece;

/**
 * A tile for each piece of each entry of a band, so that a later pass finds what an earlier one
 * left. If the cache cannot hold so many, one tile serves for all.
 */
final class Stash {
  private static final int MOST_TILES = 32;
  private static final int MOST_ELEMENTS = 1 << 16;

  /** If not, each pass must fill the tiles anew. */
  final boolean holdsAll;

  private final int entries;
  private final Object[] kept;

  Stash(Sets sets, Tiles tiles) {
    this.entries = sets.entries();
    int count = entries * Elements.ceilDiv(sets.length(), sets.width());
    this.holdsAll = count <= MOST_TILES && count * sets.width() <= MOST_ELEMENTS;
    this.kept = new Object[holdsAll ? count : 1];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = tiles.take();
    }
  }

  Object at(int entry, Piece piece) {
    return kept[holdsAll ? piece.number() * entries + entry : 0];
  }
}
