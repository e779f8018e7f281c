package org.isotensor.benchmarks;

import java.util.SplittableRandom;
import org.isotensor.Shape;

/** Row-major float32 data that both sides of a benchmark start from. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Sample(float[] values, long[] dims) {
  /** Returns values from -1 to 1. */
  static Sample of(SplittableRandom random, long... dims) {
    float[] values = new float[(int) Shape.of(dims).size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat(-1, 1);
    }
    return new Sample(values, dims);
  }

  <T> T on(Peer<T> peer) {
    return peer.upload(values, dims);
  }
}
