package org.isotensor.benchmarks.models;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.isotensor.Shape;

/** Row-major float32 values that both sides of a race start from. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Initial(float[] values, Shape shape) {
  static Initial uniform(SplittableRandom random, double bound, long... dims) {
    Initial initial = filled(0, dims);
    for (int i = 0; i < initial.values.length; i++) {
      initial.values[i] = (float) random.nextDouble(-bound, bound);
    }
    return initial;
  }

  /** Draws weights {@code [out, ...]} as PyTorch's layers do. */
  static Initial weights(SplittableRandom random, long... dims) {
    return uniform(random, Math.sqrt((double) dims[0] / (double) Shape.of(dims).size()), dims);
  }

  static Initial filled(float value, long... dims) {
    float[] values = new float[(int) Shape.of(dims).size()];
    Arrays.fill(values, value);
    return new Initial(values, Shape.of(dims));
  }

  /** Returns what is added to attention's scores, so that no position sees a later one. */
  static Initial causalMask(long length) {
    Initial mask = filled(0, length, length);
    for (int i = 0; i < mask.values.length; i++) {
      mask.values[i] = i % length > i / length ? Float.NEGATIVE_INFINITY : 0;
    }
    return mask;
  }

  /** Swaps the axes of a matrix. */
  Initial transposed() {
    int rows = (int) shape.dim(0);
    int columns = (int) shape.dim(1);
    Initial swapped = filled(0, columns, rows);
    for (int i = 0; i < values.length; i++) {
      swapped.values[i % columns * rows + i / columns] = values[i];
    }
    return swapped;
  }
}
