package org.isotensor.internal.host.normalization;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;

/**
 * The mean and variance of one set, in double precision. The error follows the set's spread,
 * however large its elements are or far from 0: equal elements give exactly 0.
 */
final class WideMoments {
  /** The squares of magnitudes between this and its inverse can be summed as they are. */
  private static final double SAFE = 0x1p470;

  /** Brings any other magnitude into that range. */
  private static final double RESCUE = 0x1p560;

  private final Elements x;
  private final Sets sets;
  private final int start;

  // The set is centred as (element * scale - mean) - residue.
  private double scale = 1;
  private double mean;
  private double residue;
  private final double scaledVariance;
  private final double deviation;

  // What the last pass found, of the scaled elements' distances from the mean.
  private double sum;
  private double squares;
  private double largest;

  WideMoments(Elements x, Sets sets, int set) {
    this.x = x.widened();
    this.sets = sets;
    this.start = set * sets.length();
    double[] tile = (double[]) Scratch.take(DType.FLOAT64, Math.min(sets.length(), Elements.TILE));
    estimateMean(tile);
    if (largest > SAFE || largest < 1 / SAFE) {
      scale = largest > SAFE ? 1 / RESCUE : RESCUE;
      estimateMean(tile);
    }
    if (sets.areCentred()) {
      pass(tile);
      residue = sum / sets.size();
    }
    Scratch.give(DType.FLOAT64, tile);
    this.scaledVariance = Math.max(0, squares / sets.size() - residue * residue);
    this.deviation =
        StrictMath.hypot(Math.sqrt(scaledVariance) / scale, Math.sqrt(sets.norm().epsilon()));
  }

  double mean() {
    return (mean + residue) / scale;
  }

  double variance() {
    return scaledVariance / scale / scale;
  }

  /** Returns {@code sqrt(variance + epsilon)}. */
  double deviation() {
    return deviation;
  }

  /** Normalizes a range of a tile of this set's elements. */
  void standardize(Object tile, DType dtype, int from, int to) {
    int count = to - from;
    double[] values = (double[]) Scratch.take(DType.FLOAT64, count);
    Cast.convert(dtype, tile, from, DType.FLOAT64, values, 0, count);
    double divisor = deviation * scale;
    for (int i = 0; i < count; i++) {
      values[i] = (values[i] * scale - mean - residue) / divisor;
    }
    Cast.convert(DType.FLOAT64, values, 0, dtype, tile, from, count);
    Scratch.give(DType.FLOAT64, values);
  }

  /** Goes by the distances from the first element, which are 0 for equal ones. */
  private void estimateMean(double[] tile) {
    if (sets.areCentred()) {
      x.read(start, tile, 0, 1);
      mean = tile[0] * scale;
    }
    pass(tile);
    if (sets.areCentred()) {
      mean += sum / sets.size();
    }
  }

  private void pass(double[] tile) {
    sum = 0;
    squares = 0;
    largest = 0;
    for (int entry = 0; entry < sets.entries(); entry++) {
      for (int done = 0, count; done < sets.length(); done += count) {
        count = Math.min(tile.length, sets.length() - done);
        x.read(sets.offset(entry, start + done), tile, 0, count);
        add(tile, count);
      }
    }
  }

  private void add(double[] tile, int count) {
    for (int i = 0; i < count; i++) {
      double distance = tile[i] * scale - mean;
      sum += distance;
      squares += distance * distance;
      if (Math.abs(tile[i]) > largest) {
        largest = Math.abs(tile[i]);
      }
    }
  }
}
