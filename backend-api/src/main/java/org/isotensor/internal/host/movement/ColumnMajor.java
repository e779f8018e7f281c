package org.isotensor.internal.host.movement;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** Copies column-major elements into a tensor. */
public final class ColumnMajor {
  private ColumnMajor() {}

  /** Fills a newly allocated tensor from elements of its dtype. */
  public static <H> void write(
      Engine<H> engine, Workers workers, Elements from, Operand<H> target) {
    Elements to = Elements.of(engine, target);
    int[] reversal = new int[target.shape().rank()];
    Arrays.setAll(reversal, axis -> reversal.length - 1 - axis);
    Transposition.apply(workers, from, target.shape().toColumnMajor().toIntArray(), reversal, to);
  }
}
