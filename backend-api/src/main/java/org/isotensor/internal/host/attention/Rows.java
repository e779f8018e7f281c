package org.isotensor.internal.host.attention;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.Strided;

/**
 * The rows of a group of heads: those of the first position, head by head, then those of the next.
 * Heads that share their keys thus pass over them together.
 */
record Rows(
    Elements elements,
    int origin,
    int positions,
    int heads,
    int size,
    int positionStride,
    int headStride,
    int columnStride) {

  int count() {
    return positions * heads;
  }

  /** Returns the index of a row's first element. */
  int start(int row) {
    return origin + row / heads * positionStride + row % heads * headStride;
  }

  /** Returns all rows, to be read from where they lie. */
  Block view() {
    int[] dims = {positions, heads, size};
    int[] strides = {positionStride, headStride, columnStride};
    return Block.of(Strided.of(elements, origin, dims, strides), count(), size);
  }

  Block read(int top, int height, Loan loan) {
    return view().rows(top, height).copy(loan);
  }

  /** Overwrites rows, which must be dense, from {@code top} on. */
  void write(int top, Block block) {
    boolean areAdjacent = (heads == 1 || headStride == size) && positionStride == heads * size;
    if (areAdjacent) {
      elements.write(start(top), block.array(), 0, block.size());
      return;
    }
    for (int i = 0; i < block.height(); i++) {
      elements.write(start(top + i), block.array(), i * size, size);
    }
  }
}
