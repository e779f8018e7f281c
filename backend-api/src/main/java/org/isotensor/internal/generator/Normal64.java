package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import org.isotensor.random.Distribution;

/** Normal float64 values by Box-Muller, two from each block. */
final class Normal64 implements WordDecoder {
  private static final double EPSILON = 0x1p-53;

  private final double mean;
  private final double stddev;
  private final double[] radii;
  private final double[] exponentParts;
  private final DoubleBuffer tile;

  Normal64(Distribution.Normal normal, int capacity) {
    mean = normal.mean();
    stddev = normal.stddev();
    radii = new double[capacity];
    exponentParts = new double[capacity];
    tile = DoubleBuffer.allocate(2 * capacity);
  }

  @Override
  public Buffer decode(Blocks blocks) {
    int count = blocks.count();
    double[] values = tile.array();
    splitExponents(blocks.word0, blocks.word1, radii, exponentParts, count);
    mantissaParts(radii, count);
    addAndTakeRoots(radii, exponentParts, count);
    foldTurns(blocks.word2, blocks.word3, values, count);
    sinesOfTurns(values, 2 * count);
    scale(values, radii, stddev, mean, count);
    return tile;
  }

  private static void splitExponents(
      int[] high, int[] low, double[] mantissas, double[] exponentParts, int count) {
    for (int i = 0; i < count; i++) {
      double uniform = Blocks.uniform(high[i], low[i]);
      double positive = uniform == 0 ? EPSILON : uniform;
      mantissas[i] = Logarithm.mantissa(positive);
      exponentParts[i] = Logarithm.exponentPart(positive);
    }
  }

  private static void mantissaParts(double[] mantissas, int count) {
    for (int i = 0; i < count; i++) {
      mantissas[i] = Logarithm.mantissaPart(mantissas[i]);
    }
  }

  private static void addAndTakeRoots(double[] logs, double[] exponentParts, int count) {
    for (int i = 0; i < count; i++) {
      logs[i] = Math.sqrt(logs[i] + exponentParts[i]);
    }
  }

  /** Writes for each angle two from -1/4 to 1/4 of a turn, whose sines are its sine and cosine. */
  private static void foldTurns(int[] high, int[] low, double[] turns, int count) {
    for (int i = 0; i < count; i++) {
      double uniform = Blocks.uniform(high[i], low[i]);
      turns[2 * i] = 0.25 - Math.abs(Math.abs(uniform - 0.75) - 0.5);
      turns[2 * i + 1] = Math.abs(uniform - 0.5) - 0.25;
    }
  }

  static void sinesOfTurns(double[] turns, int count) {
    for (int i = 0; i < count; i++) {
      double t = turns[i] * turns[i];
      double sum = 0.10089695501646812 * t - 0.7177337921413454;
      sum = sum * t + 3.8199280942271643;
      sum = sum * t - 15.0946416761179;
      sum = sum * t + 42.058693925428685;
      sum = sum * t - 76.70585975282492;
      sum = sum * t + 81.60524927607362;
      sum = sum * t - 41.341702240399755;
      turns[i] *= sum * t + 6.283185307179586;
    }
  }

  private static void scale(double[] sines, double[] radii, double stddev, double mean, int count) {
    for (int i = 0; i < count; i++) {
      double radius = radii[i];
      sines[2 * i] = radius * sines[2 * i] * stddev + mean;
      sines[2 * i + 1] = radius * sines[2 * i + 1] * stddev + mean;
    }
  }
}
