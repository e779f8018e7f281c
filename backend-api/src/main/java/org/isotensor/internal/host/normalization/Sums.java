package org.isotensor.internal.host.normalization;

import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.spi.BinaryOp;

/**
 * Sums terms, and their products with factors, for each set or each channel. Pieces that lie over
 * the same totals are first added element by element, which needs no Vector API to be fast. One
 * instance serves one thread.
 */
final class Sums {
  /**
   * So many pieces are added in their own dtype before they reach the totals. The number is part of
   * the arithmetic.
   */
  private static final int CHAIN = 32;

  /** The totals of the terms, which are complete after {@link #finish}. */
  final double[] terms;

  /** Those of the products. */
  final double[] products;

  private final Tiles tiles;
  private final int run;
  private final boolean isChained;

  // The chain of pieces that has not reached the totals yet.
  private final Object chainOfTerms;
  private final Object chainOfProducts;
  private int pieces;
  private int phase;
  private int width;

  /** Position p counts towards the total {@code p / run % count}. */
  private Sums(Tiles tiles, int count, int run, boolean isChained) {
    this.terms = new double[count];
    this.products = new double[count];
    this.tiles = tiles;
    this.run = run;
    this.isChained = isChained;
    this.chainOfTerms = tiles.take();
    this.chainOfProducts = tiles.take();
  }

  /** Takes positions that count from the start of a block. */
  static Sums ofSets(Block block, Tiles tiles) {
    return new Sums(tiles, block.count(), block.sets().length(), block.sets().entries() > 1);
  }

  /** Takes positions that count from the start of the tensor. */
  static Sums ofChannels(Sets sets, Tiles tiles) {
    return new Sums(tiles, sets.channels(), sets.plane(), /* isChained= */ true);
  }

  /** Adds {@code a} and {@code a * b}, for {@code length} positions from {@code start} on. */
  void add(int start, int length, Object a, Object b) {
    int at = start % (run * terms.length);
    if (pieces == CHAIN || at != phase || length != width) {
      finish();
      phase = at;
      width = length;
    }
    if (pieces > 0) {
      tiles.loops.accumulate(a, b, chainOfTerms, chainOfProducts, length);
      pieces++;
      return;
    }
    tiles.combine(BinaryOp.MUL, a, b, chainOfProducts, length);
    if (isChained) {
      PrimitiveArrays.copy(a, 0, chainOfTerms, 0, length);
      pieces = 1;
    } else {
      fold(a);
    }
  }

  /** Brings the totals up to date. */
  void finish() {
    if (pieces > 0) {
      fold(chainOfTerms);
      pieces = 0;
    }
  }

  private void fold(Object chain) {
    int index = phase / run;
    for (int at = 0, left = run - phase % run; at < width; left = run) {
      int part = Math.min(left, width - at);
      terms[index] += tiles.loops.sum(chain, at, part);
      products[index] += tiles.loops.sum(chainOfProducts, at, part);
      index = index + 1 == terms.length ? 0 : index + 1;
      at += part;
    }
  }
}
