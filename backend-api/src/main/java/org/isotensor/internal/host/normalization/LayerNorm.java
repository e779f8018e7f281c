package org.isotensor.internal.host.normalization;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/**
 * Gives each row a mean of 0 and a variance of 1, computing in double precision. The error follows
 * the row's spread, however far from 0 the row lies: equal elements give exactly 0.
 */
public final class LayerNorm {
  private static final int PASSES = 4;

  /** The squares of magnitudes between this and its inverse can be summed as they are. */
  private static final double SAFE = 0x1p470;

  /** Brings any other magnitude into that range. */
  private static final double RESCUE = 0x1p560;

  private final Elements x;
  private final int length;
  private final double[] tile;

  /** The offset of what the tile holds, so that a short row is read only once. */
  private int loaded = -1;

  // The row is centered as (element * scale - mean) - residue.
  private double scale;
  private double mean;
  private double residue;

  private LayerNorm(Elements x, int length) {
    this.x = x.widened();
    this.length = length;
    this.tile = new double[Math.min(length, Elements.CHUNK)];
  }

  /** Also gives each row's deviation, {@code sqrt(variance + epsilon)}, which it was divided by. */
  public static void apply(
      Workers workers, Elements x, double epsilon, Elements normalized, Elements deviations) {
    int length = x.size() / deviations.size();
    workers.forEach(
        deviations.size(),
        Elements.grain((long) PASSES * length),
        (first, end) -> {
          LayerNorm rows = new LayerNorm(x, length);
          Elements target = normalized.widened();
          double[] found = new double[(int) (end - first)];
          for (int i = 0; i < found.length; i++) {
            found[i] = rows.normalize((int) (first + i) * length, epsilon, target);
          }
          deviations.widened().write((int) first, found, 0, found.length);
        });
  }

  private double normalize(int start, double epsilon, Elements target) {
    scale = 1;
    double largest = estimateMean(start);
    if (largest > SAFE || largest < 1 / SAFE) {
      scale = largest > SAFE ? 1 / RESCUE : RESCUE;
      estimateMean(start);
    }
    double deviation = StrictMath.hypot(Math.sqrt(variance(start)) / scale, Math.sqrt(epsilon));
    double divisor = deviation * scale;
    for (int done = 0, count; done < length; done += count) {
      count = load(start, done);
      for (int i = 0; i < count; i++) {
        tile[i] = (tile[i] * scale - mean - residue) / divisor;
      }
      target.write(start + done, tile, 0, count);
      loaded = -1;
    }
    return deviation;
  }

  /** Sums the distances from the first element, and returns the largest magnitude. */
  private double estimateMean(int start) {
    load(start, 0);
    double origin = tile[0] * scale;
    double sum = 0;
    double largest = 0;
    for (int done = 0, count; done < length; done += count) {
      count = load(start, done);
      for (int i = 0; i < count; i++) {
        sum += tile[i] * scale - origin;
        if (Math.abs(tile[i]) > largest) {
          largest = Math.abs(tile[i]);
        }
      }
    }
    mean = origin + sum / length;
    return largest;
  }

  /** Also finds what rounding left of the mean. */
  private double variance(int start) {
    double sum = 0;
    double squares = 0;
    for (int done = 0, count; done < length; done += count) {
      count = load(start, done);
      for (int i = 0; i < count; i++) {
        double centered = tile[i] * scale - mean;
        sum += centered;
        squares += centered * centered;
      }
    }
    residue = sum / length;
    return Math.max(0, squares / length - residue * residue);
  }

  private int load(int start, int done) {
    int count = Math.min(tile.length, length - done);
    if (loaded != start + done) {
      loaded = start + done;
      x.read(loaded, tile, 0, count);
    }
    return count;
  }
}
