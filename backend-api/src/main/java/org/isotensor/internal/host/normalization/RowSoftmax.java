package org.isotensor.internal.host.normalization;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elementwise.DoubleLog;
import org.isotensor.internal.host.elementwise.Exponential;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;
import org.isotensor.internal.host.reduction.RowExtreme;
import org.isotensor.internal.host.reduction.RowSum;
import org.isotensor.internal.parallel.Workers;

/** {@link Softmax} of float32 rows, a tile of whole rows at a time, each read and written once. */
final class RowSoftmax {
  private static final int COST = 2;
  private static final int TILE = 2 * Elements.TILE;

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
    float[] powers = log ? (float[]) Scratch.take(DType.FLOAT32, most) : tile;
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(most, end - offset);
      x.read(offset, tile, 0, count);
      normalize(tile, powers, count);
      result.write(offset, tile, 0, count);
    }
    if (log) {
      Scratch.give(DType.FLOAT32, powers);
    }
    Scratch.give(DType.FLOAT32, tile);
  }

  private void normalize(float[] tile, float[] powers, int count) {
    for (int row = 0; row < count; row += length) {
      ScalarOperandLoops.add(tile, -RowExtreme.max(tile, row, length), tile, row, row + length);
    }
    Exponential.EXP.apply(tile, 0, powers, 0, count);
    for (int row = 0; row < count; row += length) {
      float total = sum.of(powers, row, length);
      if (log) {
        ScalarOperandLoops.add(tile, -(float) DoubleLog.log(total), tile, row, row + length);
      } else {
        ScalarOperandLoops.divide(powers, total, tile, row, row + length);
      }
    }
  }
}
