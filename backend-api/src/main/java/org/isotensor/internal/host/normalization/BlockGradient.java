package org.isotensor.internal.host.normalization;

import java.util.List;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.normalization.Block.Band;
import org.isotensor.internal.host.normalization.Block.Piece;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of one {@link Block}. With z a normalized element and g its scaled upstream
 * gradient, that of x is {@code (g - mean(g) - z * mean(g * z)) / deviation}.
 */
final class BlockGradient implements AutoCloseable {
  final Moments moments;

  private final Sets sets;
  private final Block block;
  private final List<Elements> affine;
  private final Elements upstream;
  private final List<Elements> results;
  private final Tiles tiles;
  private final Stash gradients;
  private final Sums sums;

  /** Null if there is none, or if it is the same throughout a set and can be applied last. */
  private final @Nullable Parameter scale;

  // For each set mean(g * z), mean(g), and what the difference is multiplied by.
  private final double[] slopes;
  private final double[] levels;
  private final double[] factors;
  private final Object spreadSlopes;
  private final Object spreadLevels;
  private final Object spreadFactors;

  BlockGradient(Normalizer forward, int index, Elements upstream, List<Elements> results) {
    this.sets = forward.sets();
    this.block = Block.of(sets, index);
    this.affine = forward.affine();
    this.upstream = upstream;
    this.results = results;
    this.tiles = new Tiles(sets, upstream.dtype());
    this.moments = new Moments(block, forward.x(), tiles);
    this.gradients = new Stash(sets, tiles);
    this.sums = Sums.ofSets(block, tiles);
    this.scale =
        affine.isEmpty() || sets.areChannels() ? null : Parameter.scale(sets, affine, tiles);
    this.slopes = new double[block.count()];
    this.levels = new double[block.count()];
    this.factors = new double[block.count()];
    this.spreadSlopes = tiles.take();
    this.spreadLevels = tiles.take();
    this.spreadFactors = tiles.take();
  }

  /**
   * Stores the gradient for x, and if the sets are channels also those for the scale and the bias.
   *
   * @param channels else takes the terms of those two
   * @param areConstant whether the statistics do not depend on x
   */
  void run(@Nullable Sums channels, boolean areConstant) {
    boolean ownsChannels = sets.areChannels() && !affine.isEmpty();
    if (ownsChannels) {
      block.read(affine.get(0), factors);
    }
    for (int i = 0; i < factors.length; i++) {
      factors[i] = (ownsChannels ? factors[i] : 1) * moments.inverseDeviations[i];
    }
    block.forEachBand(
        band -> {
          band.forEachPiece(piece -> sum(piece, channels));
          conclude(band);
          band.forEachPiece(piece -> store(piece, areConstant));
        });
    for (int i = 0; ownsChannels && i < affine.size(); i++) {
      block.write(i == 0 ? sums.products : sums.terms, results.get(1 + i));
    }
  }

  private void sum(Piece piece, @Nullable Sums channels) {
    moments.moveTo(piece);
    for (int entry = 0; entry < sets.entries(); entry++) {
      load(entry, piece, channels);
      Object z = moments.stash.at(entry, piece);
      sums.add(piece.inBlock(), piece.width(), gradients.at(entry, piece), z);
    }
  }

  /** Puts z and g into their stashes. */
  private void load(int entry, Piece piece, @Nullable Sums channels) {
    Object z = moments.elements(entry, piece);
    tiles.loops.standardize(z, moments.shifts, moments.factors, piece.width());
    Object g = gradients.at(entry, piece);
    tiles.read(upstream, entry, piece, g);
    if (channels != null) {
      channels.add(piece.start(), piece.width(), g, z);
    }
    if (scale != null) {
      tiles.combine(BinaryOp.MUL, g, scale.at(piece), g, piece.width());
    }
  }

  private void conclude(Band band) {
    sums.finish();
    for (int i = band.from(); i < band.to(); i++) {
      slopes[i] = sums.products[i] / sets.size();
      levels[i] = sets.areCentred() ? sums.terms[i] / sets.size() : 0;
    }
  }

  private void store(Piece piece, boolean areConstant) {
    if (!gradients.holdsAll) {
      moments.moveTo(piece);
    }
    tiles.spread(slopes, piece, spreadSlopes);
    tiles.spread(levels, piece, spreadLevels);
    tiles.spread(factors, piece, spreadFactors);
    for (int entry = 0; entry < sets.entries(); entry++) {
      if (!gradients.holdsAll) {
        load(entry, piece, null);
      }
      Object g = gradients.at(entry, piece);
      if (areConstant) {
        tiles.combine(BinaryOp.MUL, g, spreadFactors, g, piece.width());
      } else {
        Object z = moments.stash.at(entry, piece);
        tiles.loops.project(g, z, spreadSlopes, spreadLevels, spreadFactors, piece.width());
      }
      tiles.write(g, results.get(0), entry, piece);
    }
  }

  @Override
  public void close() {
    tiles.close();
  }
}
