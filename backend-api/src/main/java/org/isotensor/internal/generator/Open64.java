package org.isotensor.internal.generator;

import java.nio.DoubleBuffer;

/** The decoders of float64 uniform values that are half a step higher, and so never 0. */
final class Open64 {
  private Open64() {}

  static WordDecoder uniforms(int capacity) {
    DoubleBuffer tile = DoubleBuffer.allocate(2 * capacity);
    return blocks -> {
      double[] values = tile.array();
      for (int i = 0; i < blocks.count(); i++) {
        values[2 * i] = open(blocks.word0[i], blocks.word1[i]);
        values[2 * i + 1] = open(blocks.word2[i], blocks.word3[i]);
      }
      return tile;
    };
  }

  /** Gives their negated logarithms, in the passes of {@link Exponential32}. */
  static WordDecoder exponentials(int capacity) {
    DoubleBuffer tile = DoubleBuffer.allocate(2 * capacity);
    double[] exponentParts = new double[2 * capacity];
    return blocks -> {
      double[] values = tile.array();
      for (int i = 0; i < blocks.count(); i++) {
        Logarithm.split(open(blocks.word0[i], blocks.word1[i]), values, exponentParts, 2 * i);
        Logarithm.split(open(blocks.word2[i], blocks.word3[i]), values, exponentParts, 2 * i + 1);
      }
      Logarithm.halveSums(values, exponentParts, 2 * blocks.count());
      return tile;
    };
  }

  private static double open(int high, int low) {
    return Blocks.uniform(high, low) + 0x1p-53;
  }
}
