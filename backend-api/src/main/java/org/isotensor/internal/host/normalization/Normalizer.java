package org.isotensor.internal.host.normalization;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.normalization.Block.Piece;
import org.isotensor.internal.parallel.Workers;

/**
 * Layer, RMS, group and batch norm, which differ only in their {@link Sets}.
 *
 * @param affine nothing, a scale, or a scale and a bias
 */
public record Normalizer(Workers workers, Sets sets, Elements x, List<Elements> affine) {
  /**
   * Normalizes each set by its own statistics.
   *
   * @param statistics take the means, the inverse deviations and, if there is a third, the
   *     variances
   */
  public void apply(Elements result, List<Elements> statistics) {
    forEachBlock(
        (block, tiles) -> {
          Moments moments = new Moments(block, x, tiles);
          Sums sums = Sums.ofSets(block, tiles);
          Consumer<Piece> writer = writer(moments, tiles, result);
          block.forEachBand(
              band -> {
                moments.measure(band, sums);
                band.forEachPiece(writer);
              });
          List<double[]> found =
              List.of(moments.means, moments.inverseDeviations, moments.variances);
          for (int i = 0; i < statistics.size(); i++) {
            block.write(found.get(i), statistics.get(i));
          }
        });
  }

  /** Normalizes each set by the statistics given. */
  public void applyWith(Elements means, Elements variances, Elements result) {
    forEachBlock(
        (block, tiles) -> {
          Moments moments = new Moments(block, x, tiles);
          moments.adopt(means, variances);
          Consumer<Piece> writer = writer(moments, tiles, result);
          block.forEachBand(band -> band.forEachPiece(writer));
        });
  }

  private void forEachBlock(BiConsumer<Block, Tiles> task) {
    workers.forEach(
        sets.blocks(),
        1,
        (index, end) -> {
          try (Tiles tiles = new Tiles(sets, x.dtype())) {
            task.accept(Block.of(sets, (int) index), tiles);
          }
        });
  }

  private Consumer<Piece> writer(Moments moments, Tiles tiles, Elements result) {
    Parameter scale = Parameter.scale(sets, affine, tiles);
    Parameter bias = Parameter.bias(sets, affine, tiles);
    return piece -> {
      moments.moveTo(piece);
      Object scales = scale.at(piece);
      Object biases = bias.at(piece);
      for (int entry = 0; entry < sets.entries(); entry++) {
        Object tile = moments.elements(entry, piece);
        tiles.loops.normalize(tile, moments.shifts, moments.factors, scales, biases, piece.width());
        tiles.write(tile, result, entry, piece);
      }
    };
  }
}
