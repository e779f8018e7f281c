package org.isotensor.internal.host.product;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Two vectors wide and six rows high. */
final class VectorDoubleTile implements Tile {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int WIDTH = 2 * LANES;

  private VectorDoubleTile() {}

  /** Returns the interface, so that a caller does not load this class before it calls. */
  static Tile create() {
    return new VectorDoubleTile();
  }

  @Override
  public int rows() {
    return LEAST_ROWS;
  }

  @Override
  public int columns() {
    return WIDTH;
  }

  @Override
  public void pack(Object from, int start, int count, Object[] panels, int row) {
    double[] source = (double[]) from;
    for (int i = 0; i < count; i++) {
      double[] panel = (double[]) panels[i];
      DoubleVector.fromArray(SPECIES, source, start + i * WIDTH).intoArray(panel, row * WIDTH);
      DoubleVector.fromArray(SPECIES, source, start + i * WIDTH + LANES)
          .intoArray(panel, row * WIDTH + LANES);
    }
  }

  @Override
  public void runChains(Object factors, int height, Object panel, int depth, Object chains) {
    fourRows((double[]) factors, (double[]) panel, depth, (double[]) chains);
  }

  @Override
  public void add(
      Object chains, int height, int width, Object totals, int at, int pitch, boolean isFirst) {
    double[] from = (double[]) chains;
    double[] to = (double[]) totals;
    for (int i = 0; i < height; i++) {
      int row = at + i * pitch;
      if (width == WIDTH) {
        add(from, i * WIDTH, to, row, isFirst);
        add(from, i * WIDTH + LANES, to, row + LANES, isFirst);
      } else {
        for (int j = 0; j < width; j++) {
          to[row + j] = from[i * WIDTH + j] + (isFirst ? 0 : to[row + j]);
        }
      }
    }
  }

  private static void add(double[] from, int start, double[] to, int at, boolean isFirst) {
    DoubleVector chain = DoubleVector.fromArray(SPECIES, from, start);
    if (isFirst) {
      chain.add(0).intoArray(to, at);
    } else {
      chain.add(DoubleVector.fromArray(SPECIES, to, at)).intoArray(to, at);
    }
  }

  private static void fourRows(double[] a, double[] b, int depth, double[] c) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector left0 = zero;
    DoubleVector right0 = zero;
    DoubleVector left1 = zero;
    DoubleVector right1 = zero;
    DoubleVector left2 = zero;
    DoubleVector right2 = zero;
    DoubleVector left3 = zero;
    DoubleVector right3 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector left = DoubleVector.fromArray(SPECIES, b, p * WIDTH);
      DoubleVector right = DoubleVector.fromArray(SPECIES, b, p * WIDTH + LANES);
      DoubleVector factor = DoubleVector.broadcast(SPECIES, a[p]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = DoubleVector.broadcast(SPECIES, a[PITCH + p]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = DoubleVector.broadcast(SPECIES, a[2 * PITCH + p]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = DoubleVector.broadcast(SPECIES, a[3 * PITCH + p]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
    }
    left0.intoArray(c, 0);
    right0.intoArray(c, LANES);
    left1.intoArray(c, 2 * LANES);
    right1.intoArray(c, 3 * LANES);
    left2.intoArray(c, 4 * LANES);
    right2.intoArray(c, 5 * LANES);
    left3.intoArray(c, 6 * LANES);
    right3.intoArray(c, 7 * LANES);
  }
}
