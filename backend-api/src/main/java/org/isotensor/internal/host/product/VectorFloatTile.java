package org.isotensor.internal.host.product;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Two vectors wide, and as many rows high as the registers hold. */
final class VectorFloatTile implements Tile {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int WIDTH = 2 * LANES;

  /** Processors with vectors of 512 bits have 32 of them, and others may have only 16. */
  private static final int ROWS = SPECIES.vectorBitSize() >= 512 ? 12 : LEAST_ROWS;

  private VectorFloatTile() {}

  /** Returns the interface, so that a caller does not load this class before it calls. */
  static Tile create() {
    return new VectorFloatTile();
  }

  @Override
  public int rows() {
    return ROWS;
  }

  @Override
  public int columns() {
    return WIDTH;
  }

  @Override
  public void pack(Object from, int start, int count, Object[] panels, int row) {
    float[] source = (float[]) from;
    for (int i = 0; i < count; i++) {
      float[] panel = (float[]) panels[i];
      FloatVector.fromArray(SPECIES, source, start + i * WIDTH).intoArray(panel, row * WIDTH);
      FloatVector.fromArray(SPECIES, source, start + i * WIDTH + LANES)
          .intoArray(panel, row * WIDTH + LANES);
    }
  }

  @Override
  public void runChains(Object factors, int height, Object panel, int depth, Object chains) {
    if (ROWS > LEAST_ROWS && height > LEAST_ROWS) {
      twelveRows((float[]) factors, (float[]) panel, depth, (float[]) chains);
    } else {
      fourRows((float[]) factors, (float[]) panel, depth, (float[]) chains);
    }
  }

  @Override
  public void add(
      Object chains, int height, int width, Object totals, int at, int pitch, boolean isFirst) {
    float[] from = (float[]) chains;
    float[] to = (float[]) totals;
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

  private static void add(float[] from, int start, float[] to, int at, boolean isFirst) {
    FloatVector chain = FloatVector.fromArray(SPECIES, from, start);
    if (isFirst) {
      chain.add(0).intoArray(to, at);
    } else {
      chain.add(FloatVector.fromArray(SPECIES, to, at)).intoArray(to, at);
    }
  }

  private static void fourRows(float[] a, float[] b, int depth, float[] c) {
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector left0 = zero;
    FloatVector right0 = zero;
    FloatVector left1 = zero;
    FloatVector right1 = zero;
    FloatVector left2 = zero;
    FloatVector right2 = zero;
    FloatVector left3 = zero;
    FloatVector right3 = zero;
    for (int p = 0; p < depth; p++) {
      FloatVector left = FloatVector.fromArray(SPECIES, b, p * WIDTH);
      FloatVector right = FloatVector.fromArray(SPECIES, b, p * WIDTH + LANES);
      FloatVector factor = FloatVector.broadcast(SPECIES, a[p]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(SPECIES, a[PITCH + p]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(SPECIES, a[2 * PITCH + p]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(SPECIES, a[3 * PITCH + p]);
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

  private static void twelveRows(float[] a, float[] b, int depth, float[] c) {
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector left0 = zero;
    FloatVector right0 = zero;
    FloatVector left1 = zero;
    FloatVector right1 = zero;
    FloatVector left2 = zero;
    FloatVector right2 = zero;
    FloatVector left3 = zero;
    FloatVector right3 = zero;
    FloatVector left4 = zero;
    FloatVector right4 = zero;
    FloatVector left5 = zero;
    FloatVector right5 = zero;
    FloatVector left6 = zero;
    FloatVector right6 = zero;
    FloatVector left7 = zero;
    FloatVector right7 = zero;
    FloatVector left8 = zero;
    FloatVector right8 = zero;
    FloatVector left9 = zero;
    FloatVector right9 = zero;
    FloatVector left10 = zero;
    FloatVector right10 = zero;
    FloatVector left11 = zero;
    FloatVector right11 = zero;
    for (int p = 0; p < depth; p++) {
      FloatVector left = FloatVector.fromArray(SPECIES, b, p * WIDTH);
      FloatVector right = FloatVector.fromArray(SPECIES, b, p * WIDTH + LANES);
      FloatVector factor = FloatVector.broadcast(SPECIES, a[p]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(SPECIES, a[PITCH + p]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(SPECIES, a[2 * PITCH + p]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(SPECIES, a[3 * PITCH + p]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
      factor = FloatVector.broadcast(SPECIES, a[4 * PITCH + p]);
      left4 = factor.fma(left, left4);
      right4 = factor.fma(right, right4);
      factor = FloatVector.broadcast(SPECIES, a[5 * PITCH + p]);
      left5 = factor.fma(left, left5);
      right5 = factor.fma(right, right5);
      factor = FloatVector.broadcast(SPECIES, a[6 * PITCH + p]);
      left6 = factor.fma(left, left6);
      right6 = factor.fma(right, right6);
      factor = FloatVector.broadcast(SPECIES, a[7 * PITCH + p]);
      left7 = factor.fma(left, left7);
      right7 = factor.fma(right, right7);
      factor = FloatVector.broadcast(SPECIES, a[8 * PITCH + p]);
      left8 = factor.fma(left, left8);
      right8 = factor.fma(right, right8);
      factor = FloatVector.broadcast(SPECIES, a[9 * PITCH + p]);
      left9 = factor.fma(left, left9);
      right9 = factor.fma(right, right9);
      factor = FloatVector.broadcast(SPECIES, a[10 * PITCH + p]);
      left10 = factor.fma(left, left10);
      right10 = factor.fma(right, right10);
      factor = FloatVector.broadcast(SPECIES, a[11 * PITCH + p]);
      left11 = factor.fma(left, left11);
      right11 = factor.fma(right, right11);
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
    left6.intoArray(c, 12 * LANES);
    right6.intoArray(c, 13 * LANES);
    left7.intoArray(c, 14 * LANES);
    right7.intoArray(c, 15 * LANES);
    left8.intoArray(c, 16 * LANES);
    right8.intoArray(c, 17 * LANES);
    left9.intoArray(c, 18 * LANES);
    right9.intoArray(c, 19 * LANES);
    left10.intoArray(c, 20 * LANES);
    right10.intoArray(c, 21 * LANES);
    left11.intoArray(c, 22 * LANES);
    right11.intoArray(c, 23 * LANES);
  }
}
