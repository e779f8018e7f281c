package org.isotensor.backend.nd4j;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.spi.Extreme;

/**
 * Finds the first extreme along axis 1 of dense {@code [outer, n, inner]} without NaN. ND4J's
 * kernel keeps the offset of every line, for each shape, so it gets only those that are admitted.
 */
final class Positions {
  /** From here on, a line is worth a native call of its own. */
  private static final long LONG_LINE = 512;

  private Positions() {}

  static View ofFirst(Call c, Extreme which, View x) {
    Reduction search = which == Extreme.MAX ? Reduction.ARGMAX : Reduction.ARGMIN;
    long lines = x.dims[0] * x.dims[2];
    if (lines == 1 || c.records.admit("argExtreme", lines * Long.BYTES, x)) {
      return c.reduce(search, x, DType.INT64);
    }
    return x.dims[1] >= LONG_LINE ? lineByLine(c, search, x) : byScore(c, which, x);
  }

  private static View lineByLine(Call c, Reduction search, View x) {
    long inner = x.dims[2];
    long[] line = {1, x.dims[1], 1};
    View z = c.allocate(DType.INT64, x.dims[0], inner);
    for (long i = 0; i < z.size(); i++) {
      search.run(x.strided(i / inner * x.strides[0] + i % inner, line, x.strides), z.part(i));
    }
    return z;
  }

  /** Each extreme scores its distance from the line's end, so that the first scores highest. */
  private static View byScore(Call c, Extreme which, View x) {
    int n = (int) x.dims[1];
    View distances = c.allocate(DType.INT32, 1, n, 1);
    distances.elements().write(0, IntBuffer.wrap(IntStream.range(0, n).map(i -> n - i).toArray()));
    View best = c.reduce(which == Extreme.MAX ? Reduction.MAX : Reduction.MIN, x, x.dtype);
    View scores = c.allocate(DType.INT32, x.dims);
    try (Call marking = c.nested()) {
      Transform.ASSIGN.run(
          marking.zip(Pairwise.EQ, x, best.reshape(x.dims[0], 1, x.dims[2])), scores);
    }
    Pairwise.MUL.run(scores, c.repeat(distances, x.dims), scores);
    View highest = c.reduce(Reduction.MAX, scores, DType.INT32);
    return c.convert(c.zip(Pairwise.SUB, c.scalar(DType.INT32, n), highest), DType.INT64);
  }
}
