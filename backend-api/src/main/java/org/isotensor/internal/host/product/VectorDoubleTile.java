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
  public void pack(Object from, int start, int stride, int depth, Object panel) {
    double[] source = (double[]) from;
    double[] target = (double[]) panel;
    for (int p = 0; p < depth; p++) {
      int row = start + p * stride;
      DoubleVector.fromArray(SPECIES, source, row).intoArray(target, p * WIDTH);
      DoubleVector.fromArray(SPECIES, source, row + LANES).intoArray(target, p * WIDTH + LANES);
    }
  }

  @Override
  public void runChains(
      Object factors, int start, int height, Object panel, int depth, Object chains) {
    sixRows((double[]) factors, start, (double[]) panel, depth, (double[]) chains);
  }

  @Override
  public void add(Object chains, int height, Object totals, int at, int pitch, boolean isFirst) {
    double[] from = (double[]) chains;
    double[] to = (double[]) totals;
    for (int i = 0; i < 2 * height; i++) {
      int place = at + (i >> 1) * pitch + (i & 1) * LANES;
      DoubleVector chain = DoubleVector.fromArray(SPECIES, from, i * LANES);
      if (isFirst) {
        chain.add(0).intoArray(to, place);
      } else {
        chain.add(DoubleVector.fromArray(SPECIES, to, place)).intoArray(to, place);
      }
    }
  }

  private static void sixRows(double[] a, int start, double[] b, int depth, double[] c) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector left0 = zero;
    DoubleVector right0 = zero;
    DoubleVector left1 = zero;
    DoubleVector right1 = zero;
    DoubleVector left2 = zero;
    DoubleVector right2 = zero;
    DoubleVector left3 = zero;
    DoubleVector right3 = zero;
    DoubleVector left4 = zero;
    DoubleVector right4 = zero;
    DoubleVector left5 = zero;
    DoubleVector right5 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector left = DoubleVector.fromArray(SPECIES, b, p * WIDTH);
      DoubleVector right = DoubleVector.fromArray(SPECIES, b, p * WIDTH + LANES);
      DoubleVector factor = DoubleVector.broadcast(SPECIES, a[start + p]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = DoubleVector.broadcast(SPECIES, a[start + PITCH + p]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = DoubleVector.broadcast(SPECIES, a[start + 2 * PITCH + p]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = DoubleVector.broadcast(SPECIES, a[start + 3 * PITCH + p]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
      factor = DoubleVector.broadcast(SPECIES, a[start + 4 * PITCH + p]);
      left4 = factor.fma(left, left4);
      right4 = factor.fma(right, right4);
      factor = DoubleVector.broadcast(SPECIES, a[start + 5 * PITCH + p]);
      left5 = factor.fma(left, left5);
      right5 = factor.fma(right, right5);
    }
    left0.intoArray(c, 0);
    right0.intoArray(c, LANES);
    left1.intoArray(c, 2 * LANES);
    right1.intoArray(c, 3 * LANES);
    left2.intoArray(c, 4 * LANES);
    right2.intoArray(c, 5 * LANES);
    left3.intoArray(c, 6 * LANES);
    right3.intoArray(c, 7 * LANES);
    left4.intoArray(c, 8 * LANES);
    right4.intoArray(c, 9 * LANES);
    left5.intoArray(c, 10 * LANES);
    right5.intoArray(c, 11 * LANES);
  }
}
