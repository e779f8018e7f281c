package org.isotensor.internal.host.normalization;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;

/** Consecutive {@link Sets}, which one thread works on, and whose statistics it holds. */
record Block(Sets sets, int first, int count) {
  /**
   * The sets over which all passes are made before the next are touched: as many as share a piece,
   * or one that is cut into pieces. They are counted from the block's first.
   */
  record Band(Block block, int from, int to) {
    void forEachPiece(Consumer<Piece> action) {
      int length = block.sets.length();
      int widest = block.sets.width();
      int end = to * length;
      for (int at = from * length, number = 0, width; at < end; at += width) {
        width = Math.min(widest, end - at);
        action.accept(new Piece(number++, block.first * length + at, at, width));
      }
    }
  }

  /**
   * The same positions of each entry.
   *
   * @param number its place among the pieces of its band
   * @param start the first position, counted from the start of the entry
   * @param inBlock the same, counted from the start of the block
   */
  record Piece(int number, int start, int inBlock, int width) {}

  static Block of(Sets sets, int index) {
    int first = sets.startOf(index);
    return new Block(sets, first, sets.startOf(index + 1) - first);
  }

  void forEachBand(Consumer<Band> action) {
    int step = sets.perBand();
    for (int from = 0; from < count; from += step) {
      action.accept(new Band(this, from, Math.min(count, from + step)));
    }
  }

  /** Copies this block's part of a vector that has a value for each set. */
  void read(Elements vector, double[] values) {
    vector.widened().read(first, values, 0, count);
  }

  /** The reverse of {@link #read}. */
  void write(double[] values, Elements vector) {
    vector.widened().write(first, values, 0, count);
  }
}
