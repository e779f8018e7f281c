package org.isotensor.internal.host.normalization;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Prefetch;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elementwise.DoubleLog;
import org.isotensor.internal.host.elementwise.Exponential;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;
import org.isotensor.internal.host.reduction.RowExtreme;
import org.isotensor.internal.host.reduction.RowSum;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.internal.parallel.Workers;

/** {@link Softmax} of float32 rows, a tile of whole rows at a time, each read and written once. */
final class RowSoftmax {
  private static final int COST = 2;
  private static final int TILE = Prefetch.TILE;

  /** From this length on, a row repays a vector loop of its own, which saves a pass over it. */
  private static final int LONG_ROW = 512;

  private final int length;
  private final boolean log;
  private final RowSum sum;

  private RowSoftmax(int length, boolean log) {
    this.length = length;
    this.log = log;
    this.sum = new RowSum(length);
  }

  static void apply(Workers workers, Elements x, int length, boolean log, Elements result) {
    workers.forEach(
        x.size(),
        (long) Elements.grain((long) COST * length) * length,
        (start, end) -> new RowSoftmax(length, log).stream(x, (int) start, (int) end, result));
  }

  private void stream(Elements x, int start, int end, Elements result) {
    int most = Math.min(end - start, Math.max(1, TILE / length) * length);
    float[] tile = (float[]) Scratch.take(DType.FLOAT32, most);
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(most, end - offset);
      if (x.array() instanceof float[] in && result.array() instanceof float[] out) {
        if (!Simd.IS_USABLE && end - offset >= Prefetch.TILE) {
          tile[0] = Prefetch.tile(in, offset, out, offset);
        }
        normalize(in, out, offset, offset + count);
      } else {
        x.read(offset, tile, 0, count);
        normalize(tile, tile, 0, count);
        result.write(offset, tile, 0, count);
      }
    }
    Scratch.give(DType.FLOAT32, tile);
  }

  private void normalize(float[] x, float[] out, int from, int to) {
    if (log) {
      logSoftmax(x, out, from, to);
      return;
    }
    if (length < LONG_ROW || !Simd.IS_USABLE) {
      subtractMaxima(x, out, from, to);
      Exponential.EXP.apply(out, from, out, from, to - from);
    } else {
      for (int row = from; row < to; row += length) {
        Exponential.EXP.apply(x, row, RowExtreme.max(x, row, length), out, row, length);
      }
    }
    for (int row = from; row < to; row += length) {
      ScalarOperandLoops.divide(out, sum.of(out, row, length), out, row, row + length);
    }
  }

  private void logSoftmax(float[] x, float[] out, int from, int to) {
    float[] powers = (float[]) Scratch.take(DType.FLOAT32, to - from);
    subtractMaxima(x, out, from, to);
    Exponential.EXP.apply(out, from, powers, 0, to - from);
    for (int row = from; row < to; row += length) {
      float logOfSum = (float) DoubleLog.log(sum.of(powers, row - from, length));
      ScalarOperandLoops.add(out, -logOfSum, out, row, row + length);
    }
    Scratch.give(DType.FLOAT32, powers);
  }

  private void subtractMaxima(float[] x, float[] out, int from, int to) {
    for (int row = from; row < to; row += length) {
      ScalarOperandLoops.add(x, -RowExtreme.max(x, row, length), out, row, row + length);
    }
  }
}
