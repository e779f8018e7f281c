package org.isotensor.internal.host.normalization;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.normalization.Block.Band;
import org.isotensor.internal.host.normalization.Block.Piece;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a {@link Block}'s sets, and its elements. Floats are exact enough for an
 * ordinary set, and any other gets {@link WideMoments}. One instance serves one thread.
 */
final class Moments {
  /** Rounding a mean that lies so many deviations from 0 costs as many roundings of the result. */
  private static final double FARTHEST_MEAN = 16;

  /** Between this deviation and its inverse, no square that matters is out of range. */
  private static final double LARGEST_DEVIATION = 0x1p40;

  final double[] means;
  final double[] variances;
  final double[] inverseDeviations;

  /** After {@link #moveTo}, {@code (elements - shifts) * factors} are the normalized values. */
  final Object shifts;

  final Object factors;
  final Stash stash;

  private final Block block;
  private final Sets sets;
  private final Elements x;
  private final Tiles tiles;
  private final @Nullable WideMoments[] wide;
  private boolean isAnyWide;

  /** Whether the stash holds the elements of the band that was measured last. */
  private boolean isStashed;

  Moments(Block block, Elements x, Tiles tiles) {
    this.block = block;
    this.sets = block.sets();
    this.x = x;
    this.tiles = tiles;
    this.means = new double[block.count()];
    this.variances = new double[block.count()];
    this.inverseDeviations = new double[block.count()];
    this.wide = new WideMoments[block.count()];
    this.shifts = tiles.take();
    this.factors = tiles.take();
    this.stash = new Stash(sets, tiles);
  }

  /** Finds a band's statistics from its elements. */
  void measure(Band band, Sums sums) {
    if (areFloats()) {
      isStashed = false;
      sum(band, sums, /* isShifted= */ false);
      isStashed = stash.holdsAll;
      if (conclude(band, sums)) {
        sum(band, sums, /* isShifted= */ true);
        concludeAgain(band, sums);
      }
      invertDeviations(band.from(), band.to());
    }
    widenUnusualSets(band.from(), band.to());
  }

  /** Takes the statistics that {@link #measure} found earlier, apart from the variances. */
  void recall(Elements allMeans, Elements allInverseDeviations) {
    block.read(allMeans, means);
    block.read(allInverseDeviations, inverseDeviations);
    widenUnusualSets(0, block.count());
  }

  /** Takes statistics that have nothing to do with the elements. */
  void adopt(Elements allMeans, Elements allVariances) {
    block.read(allMeans, means);
    block.read(allVariances, variances);
    invertDeviations(0, block.count());
  }

  /** Fills {@link #shifts} and {@link #factors}. */
  void moveTo(Piece piece) {
    tiles.spread(means, piece, shifts);
    tiles.spread(inverseDeviations, piece, factors);
    forEachWideSet(
        piece,
        (moments, from, to) -> {
          tiles.loops.fill(shifts, from, to, 0);
          tiles.loops.fill(factors, from, to, 1);
        });
  }

  /** Returns a tile of the stash, in which the sets that are not ordinary are normalized. */
  Object elements(int entry, Piece piece) {
    Object tile = read(entry, piece);
    forEachWideSet(
        piece, (moments, from, to) -> moments.standardize(tile, tiles.loops.dtype(), from, to));
    return tile;
  }

  private Object read(int entry, Piece piece) {
    Object tile = stash.at(entry, piece);
    if (!isStashed) {
      tiles.read(x, entry, piece, tile);
    }
    return tile;
  }

  /** Sums the elements and their squares, or their distances from the means so far. */
  private void sum(Band band, Sums sums, boolean isShifted) {
    Arrays.fill(sums.terms, band.from(), band.to(), 0);
    Arrays.fill(sums.products, band.from(), band.to(), 0);
    band.forEachPiece(
        piece -> {
          if (isShifted) {
            tiles.spread(means, piece, shifts);
          }
          for (int entry = 0; entry < sets.entries(); entry++) {
            Object tile = read(entry, piece);
            if (isShifted) {
              // The factors are not in use yet.
              tiles.combine(BinaryOp.SUB, tile, shifts, factors, piece.width());
              tile = factors;
            }
            sums.add(piece.inBlock(), piece.width(), tile, tile);
          }
        });
    sums.finish();
  }

  /** Returns whether a set needs a second pass. */
  private boolean conclude(Band band, Sums sums) {
    boolean isAnyFar = false;
    for (int i = band.from(); i < band.to(); i++) {
      double mean = sets.areCentred() ? sums.terms[i] / sets.size() : 0;
      means[i] = tiles.loops.round(mean);
      variances[i] = sums.products[i] / sets.size() - mean * mean;
      isAnyFar |= isFar(i);
    }
    return isAnyFar;
  }

  /** Leaves the other sets alone, whose bits must not depend on their neighbours. */
  private void concludeAgain(Band band, Sums sums) {
    for (int i = band.from(); i < band.to(); i++) {
      if (isFar(i)) {
        double residue = sums.terms[i] / sets.size();
        means[i] += residue;
        variances[i] = Math.max(0, sums.products[i] / sets.size() - residue * residue);
      }
    }
  }

  /** The mean of squares less the squared mean then loses more than one bit. */
  private boolean isFar(int set) {
    return means[set] * means[set] > variances[set];
  }

  private void invertDeviations(int from, int to) {
    for (int i = from; i < to; i++) {
      inverseDeviations[i] = 1 / Math.sqrt(variances[i] + sets.norm().epsilon());
    }
  }

  private void widenUnusualSets(int from, int to) {
    for (int i = from; i < to; i++) {
      if (!areFloats() || !isOrdinary(means[i], inverseDeviations[i])) {
        WideMoments moments = new WideMoments(x, sets, block.first() + i);
        means[i] = moments.mean();
        variances[i] = moments.variance();
        inverseDeviations[i] = 1 / moments.deviation();
        wide[i] = moments;
        isAnyWide = true;
      }
    }
  }

  private static boolean isOrdinary(double mean, double inverseDeviation) {
    return Math.abs(mean) * inverseDeviation <= FARTHEST_MEAN
        && inverseDeviation <= LARGEST_DEVIATION
        && inverseDeviation >= 1 / LARGEST_DEVIATION;
  }

  /** The bound of wider elements leaves no room for a rounded mean. */
  private boolean areFloats() {
    return tiles.loops.dtype() == DType.FLOAT32;
  }

  private void forEachWideSet(Piece piece, WideSetTask task) {
    for (int at = 0, end; isAnyWide && at < piece.width(); at = end) {
      end = at + Math.min(sets.length(), piece.width() - at);
      WideMoments moments = wide[(piece.inBlock() + at) / sets.length()];
      if (moments != null) {
        task.run(moments, at, end);
      }
    }
  }

  /** Work on the range of a tile that belongs to one set. */
  @FunctionalInterface
  private interface WideSetTask {
    void run(WideMoments moments, int from, int to);
  }
}
