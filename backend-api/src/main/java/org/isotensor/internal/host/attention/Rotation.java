package org.isotensor.internal.host.attention;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.UnaryOp;

/** Rotary positions, a block of rows at a time. A block's angles serve the whole batch. */
public final class Rotation {
  private static final int BLOCK_ELEMENTS = 2 * Elements.TILE;

  private final double[] frequencies;
  private final long offset;
  private final boolean interleaved;

  /** Takes over the array. */
  public Rotation(double[] frequencies, long offset, boolean interleaved) {
    this.frequencies = frequencies;
    this.offset = offset;
    this.interleaved = interleaved;
  }

  /** Returns the rotation that undoes this one, which is also its transpose. */
  public Rotation inverse() {
    double[] negated = new double[frequencies.length];
    for (int i = 0; i < negated.length; i++) {
      negated[i] = -frequencies[i];
    }
    return new Rotation(negated, offset, interleaved);
  }

  public void apply(Workers workers, HeadElements x, HeadElements result) {
    int rows = x.heads() * x.length();
    int most = Math.min(rows, Math.max(1, BLOCK_ELEMENTS / x.size()));
    int batch = x.batch();
    workers.forEach(
        (long) Elements.ceilDiv(rows, most) * batch,
        Elements.grain((long) most * x.size()),
        (start, end) -> {
          for (int task = (int) start, entries; task < end; task += entries) {
            int top = task / batch * most;
            entries = (int) Math.min(batch - task % batch, end - task);
            rotate(x, result, top, Math.min(most, rows - top), task % batch, entries);
          }
        });
  }

  private void rotate(
      HeadElements x, HeadElements result, int top, int height, int firstEntry, int entries) {
    DType dtype = x.elements().dtype();
    Loops loops = Loops.of(dtype);
    int pairs = frequencies.length;
    int first = top / x.heads();
    double[] angles = angles(first, (top + height - 1) / x.heads() - first + 1);
    try (Loan tables = new Loan(dtype)) {
      Object cosines = table(UnaryOp.COS, angles, tables);
      Object sines = table(UnaryOp.SIN, angles, tables);
      for (int entry = firstEntry; entry < firstEntry + entries; entry++) {
        try (Loan loan = new Loan(dtype)) {
          Block block = x.group(entry, 1).read(top, height, loan);
          Object array = block.array();
          for (int i = 0; i < height; i++) {
            int angle = ((top + i) / x.heads() - first) * pairs;
            int step = interleaved ? 2 : 1;
            int gap = interleaved ? 1 : pairs;
            loops.rotate(array, 2 * pairs * i, step, gap, cosines, sines, angle, pairs);
          }
          result.group(entry, 1).write(top, block);
        }
      }
    }
  }

  private double[] angles(int first, int positions) {
    int pairs = frequencies.length;
    double[] angles = new double[positions * pairs];
    for (int p = 0; p < positions; p++) {
      double position = (double) offset + (first + p);
      for (int i = 0; i < pairs; i++) {
        angles[p * pairs + i] = position * frequencies[i];
      }
    }
    return angles;
  }

  private static Object table(UnaryOp function, double[] angles, Loan loan) {
    double[] exact = new double[angles.length];
    UnaryLoops.loop(function, DType.FLOAT64).run(angles, exact, 0, angles.length);
    Block table = Block.blank(1, angles.length, loan);
    Cast.convert(DType.FLOAT64, exact, 0, table.dtype(), table.array(), 0, angles.length);
    return table.array();
  }
}
