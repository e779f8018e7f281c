package org.isotensor.backend.nd4j;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.spi.Extreme;
import org.jspecify.annotations.Nullable;

/** Operations along axis 1 of {@code [outer, n, inner]}. */
final class Reductions {
  /** The most floats that are added up in one run. */
  private static final long BLOCK = 64;

  private Reductions() {}

  // ND4J adds one element after another, so a long sum drifts, by 9% over 20 million in float32.
  static View sum(Call c, View x) {
    long outer = x.dims[0];
    long n = x.dims[1];
    long inner = x.dims[2];
    if (n == 1) {
      return c.copy(x).reshape(outer, inner);
    }
    if (n <= BLOCK || !x.dtype.isFloat()) {
      return c.reduce(Reduction.SUM, x, x.dtype);
    }
    long blocks = n / BLOCK;
    View partial = c.allocate(x.dtype, outer, blocks, inner);
    Reduction.SUM.run(
        x.strided(
            0,
            new long[] {outer, blocks, BLOCK, inner},
            new long[] {n * inner, BLOCK * inner, inner, 1}),
        partial);
    View total = sum(c, c.convert(partial, DType.FLOAT64));
    if (n % BLOCK > 0) {
      View rest = sum(c, x.slice(blocks * BLOCK, n % BLOCK, 1));
      total = c.zip(Pairwise.ADD, total, c.convert(rest, DType.FLOAT64));
    }
    return c.convert(total, x.dtype);
  }

  // ND4J's cumsum refuses integers, leaks memory when it is given an axis, and drifts in float32.
  static @Nullable View cumsum(Call c, View x) {
    if (!x.dtype.isFloat()) {
      return null;
    }
    // Step along the axis or from line to line, whichever takes fewer native calls.
    long n = x.dims[1];
    return c.convert(n <= x.size() / n ? sumStepByStep(c, x) : sumLineByLine(c, x), x.dtype);
  }

  private static View sumStepByStep(Call c, View x) {
    long lines = x.dims[0] * x.dims[2];
    View sums = c.convert(x.permute(1, 0, 2), DType.FLOAT64);
    for (long i = 1; i < x.dims[1]; i++) {
      View step = sums.part(i * lines, lines);
      Pairwise.ADD.run(sums.part((i - 1) * lines, lines), step, step);
    }
    return sums.permute(1, 0, 2);
  }

  private static View sumLineByLine(Call c, View x) {
    // ND4J keeps a record of each length, so lines are padded to one of eight in each octave.
    long unit = Math.max(1, Long.highestOneBit(x.dims[1]) / 8);
    long length = (x.dims[1] + unit - 1) / unit * unit;
    View padded = c.allocate(DType.FLOAT64, x.dims[0], x.dims[2], length);
    View sums = padded.permute(0, 2, 1).slice(0, x.dims[1], 1);
    Transform.ASSIGN.run(x, sums);
    for (long start = 0; start < padded.size(); start += length) {
      View line = padded.part(start, length);
      NamedOp.run("cumsum", List.of(line), line, /* exclusive */ 0, /* reverse */ 0);
    }
    return sums;
  }

  static View extreme(Call c, Extreme which, View x) {
    if (x.dims[1] == 1) {
      return c.copy(withoutAxis(x));
    }
    if (missesSmallest(which, x)) {
      return complement(c, extreme(c, Extreme.MIN, complement(c, x)));
    }
    View z = c.reduce(which == Extreme.MAX ? Reduction.MAX : Reduction.MIN, x, x.dtype);
    // ND4J's max and min skip NaN, but its sum does not.
    if (Blas.hasNan(x)) {
      View nans = c.tiled(x.dtype, (t, v) -> Elementwise.nans(t, v[0]), x);
      return c.zip(Pairwise.SUB, z, c.reduce(Reduction.SUM, nans, x.dtype));
    }
    return z;
  }

  static View argExtreme(Call c, Extreme which, View x) {
    if (x.dims[1] == 1) {
      return c.repeat(c.scalar(DType.INT64, 0), withoutAxis(x).dims);
    }
    if (missesSmallest(which, x)) {
      return argExtreme(c, Extreme.MIN, complement(c, x));
    }
    // ND4J's argmax and argmin skip NaN, so mark what wins and find the first mark.
    if (Blas.hasNan(x)) {
      View best = extreme(c, which, x).reshape(x.dims[0], 1, x.dims[2]);
      View marks = c.zip(Pairwise.OR, c.zip(Pairwise.EQ, x, best), c.zip(Pairwise.NE, x, x));
      return Positions.ofFirst(c, Extreme.MAX, c.convert(marks, DType.INT32));
    }
    return Positions.ofFirst(c, which, x);
  }

  // ND4J's softmax drifts along long rows, and gives NaN for float64 rows far below 0.
  static View softmax(Call c, View x) {
    long[] rows = {x.dims[0], 1, x.dims[2]};
    // A NaN that this maximum skips still reaches its whole row through the sum.
    View largest = x.dims[1] == 1 ? x : c.reduce(Reduction.MAX, x, x.dtype).reshape(rows);
    View z = c.zip(Pairwise.SUB, x, largest);
    Transform.EXP.run(z, z);
    View total = sum(c, z).reshape(rows);
    if (Pairwise.DIV.broadcasts(c.records, z, total)) {
      Pairwise.DIV.broadcast(z, total, z);
    } else {
      Pairwise.DIV.run(z, c.repeat(total, z.dims), z);
    }
    return z;
  }

  // ND4J's max of integers starts one above the smallest, so it searches the complements instead.
  private static boolean missesSmallest(Extreme which, View x) {
    return which == Extreme.MAX && x.dtype.isInteger();
  }

  private static View complement(Call c, View x) {
    return c.zip(Pairwise.SUB, c.scalar(x.dtype, -1), x);
  }

  private static View withoutAxis(View x) {
    return x.reshape(x.dims[0], x.dims[2]);
  }
}
