package org.isotensor.internal.host.normalization;

import static org.isotensor.DType.FLOAT32;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.Exponential;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;
import org.isotensor.internal.host.reduction.RowSum;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.BinaryOp;

/** {@link Softmax#gradient} of float32 rows, a tile of whole rows at a time. */
record RowSoftmaxGradient(Elements upstream, Elements result, int length, boolean log) {
  private static final int COST = 2;

  void apply(Workers workers, Elements gradient) {
    workers.forEach(
        result.size(),
        (long) Elements.grain((long) COST * length) * length,
        (start, end) -> stream((int) start, (int) end, gradient));
  }

  private void stream(int start, int end, Elements gradient) {
    int most = Math.min(end - start, Math.max(1, Elements.TILE / length) * length);
    float[] g = (float[]) Scratch.take(FLOAT32, most);
    float[] y = (float[]) Scratch.take(FLOAT32, most);
    float[] products = (float[]) Scratch.take(FLOAT32, most);
    RowSum sum = new RowSum(length);
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(most, end - offset);
      upstream.read(offset, g, 0, count);
      result.read(offset, y, 0, count);
      if (log) {
        Exponential.EXP.apply(y, 0, y, 0, count);
        for (int row = 0; row < count; row += length) {
          ScalarOperandLoops.multiply(y, sum.of(g, row, length), y, row, row + length);
        }
      } else {
        BinaryLoops.loop(BinaryOp.MUL, FLOAT32).run(g, y, products, 0, count);
        for (int row = 0; row < count; row += length) {
          ScalarOperandLoops.add(g, -sum.of(products, row, length), g, row, row + length);
        }
      }
      BinaryLoops.loop(log ? BinaryOp.SUB : BinaryOp.MUL, FLOAT32).run(g, y, g, 0, count);
      gradient.write(offset, g, 0, count);
    }
    Scratch.give(FLOAT32, products);
    Scratch.give(FLOAT32, y);
    Scratch.give(FLOAT32, g);
  }
}
