package org.isotensor.internal.host.normalization;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.normalization.Block.Piece;

/** A scale or a bias, with a value for each position of a piece. One instance serves one thread. */
final class Parameter {
  private final Elements spread;
  private final int period;
  private final Object tile;

  // What the tile holds. Rows all begin at the same channel, so theirs is filled only once.
  private int phase = -1;
  private int width;

  private Parameter(Sets sets, Elements values, Tiles tiles) {
    int positions = sets.count() * sets.length();
    Elements computable = values.as(tiles.loops.dtype());
    this.period = values.size() == 1 ? 1 : sets.channels() * sets.plane();
    int[] dims = {positions / period, values.size(), period / values.size()};
    this.spread = Strided.of(computable, 0, dims, new int[] {0, 1, 0});
    this.tile = tiles.take();
  }

  static Parameter scale(Sets sets, List<Elements> affine, Tiles tiles) {
    return new Parameter(sets, affine.isEmpty() ? constant(1) : affine.get(0), tiles);
  }

  /** Where there is none, -0 stands in, which changes no bit of what it is added to. */
  static Parameter bias(Sets sets, List<Elements> affine, Tiles tiles) {
    return new Parameter(sets, affine.size() < 2 ? constant(-0.0) : affine.get(1), tiles);
  }

  private static Elements constant(double value) {
    return Elements.of(DType.FLOAT64, new double[] {value});
  }

  Object at(Piece piece) {
    if (piece.start() % period != phase || piece.width() > width) {
      phase = piece.start() % period;
      width = piece.width();
      spread.read(phase, tile, 0, width);
    }
    return tile;
  }
}
