package org.isotensor.internal.host.movement;

import java.nio.Buffer;
import java.util.Arrays;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** Copies between column-major buffers and tensors, without moving the buffers' positions. */
public final class ColumnMajor {
  private ColumnMajor() {}

  /** Fills a newly allocated tensor from the remaining elements of {@code source}. */
  public static <H> void write(
      Engine<H> engine, Workers workers, Buffer source, Operand<H> target) {
    Elements to = Elements.of(engine, target);
    Elements from = Elements.of(to.dtype(), source, to.size());
    reverseAxes(workers, from, target.shape().toColumnMajor(), to);
  }

  /** Copies all elements of a tensor to {@code target}, from its position on. */
  public static <H> void read(Engine<H> engine, Workers workers, Operand<H> source, Buffer target) {
    Elements from = Elements.of(engine, source);
    reverseAxes(workers, from, source.shape(), Elements.of(from.dtype(), target, from.size()));
  }

  private static void reverseAxes(Workers workers, Elements from, Shape shape, Elements to) {
    int[] reversal = new int[shape.rank()];
    Arrays.setAll(reversal, axis -> reversal.length - 1 - axis);
    Transposition.apply(workers, from, shape.toIntArray(), reversal, to);
  }
}
