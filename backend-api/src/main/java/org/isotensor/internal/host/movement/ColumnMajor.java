package org.isotensor.internal.host.movement;

import java.nio.Buffer;
import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** Copies a column-major buffer into a tensor, without moving the buffer's position. */
public final class ColumnMajor {
  private ColumnMajor() {}

  /** Fills a newly allocated tensor from the remaining elements of {@code source}. */
  public static <H> void write(
      Engine<H> engine, Workers workers, Buffer source, Operand<H> target) {
    Elements to = Elements.of(engine, target);
    Elements from = Elements.of(to.dtype(), source, to.size());
    int[] reversal = new int[target.shape().rank()];
    Arrays.setAll(reversal, axis -> reversal.length - 1 - axis);
    Transposition.apply(workers, from, target.shape().toColumnMajor().toIntArray(), reversal, to);
  }
}
