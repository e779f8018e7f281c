package org.isotensor.internal.transfer;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;

/** Writes elements that are a function of their row-major index, a tile at a time. */
public final class Tabulation {
  private static final int TILE = 1 << 14;

  private Tabulation() {}

  /**
   * Returns a tensor of any dtype whose element {@code i} is {@code element(i)}, which must fit.
   */
  public static Value ofLongs(
      Core core, String op, DType dtype, Shape shape, LongUnaryOperator element) {
    return Reservation.filled(
        core, op, dtype, shape, handle -> writeLongs(core, handle, dtype, shape.size(), element));
  }

  /** Returns a float tensor whose element {@code i} is {@code element(i)}, rounded. */
  public static Value ofDoubles(
      Core core, String op, DType dtype, Shape shape, LongToDoubleFunction element) {
    Tile tile =
        (start, count) -> {
          double[] values = new double[count];
          Arrays.setAll(values, i -> element.applyAsDouble(start + i));
          return values;
        };
    return Reservation.filled(
        core, op, dtype, shape, handle -> write(core, handle, dtype, shape.size(), tile));
  }

  /** As {@link #ofLongs}, into a newly allocated handle. */
  public static void writeLongs(
      Core core, Object handle, DType dtype, long size, LongUnaryOperator element) {
    Tile tile =
        (start, count) -> {
          long[] values = new long[count];
          Arrays.setAll(values, i -> element.applyAsLong(start + i));
          return values;
        };
    write(core, handle, dtype, size, tile);
  }

  private static void write(Core core, Object handle, DType dtype, long size, Tile tile) {
    core.workers.forEach(
        size,
        TILE,
        (start, end) -> {
          int count = (int) (end - start);
          Buffer elements = Buffers.allocate(dtype, count);
          Object values = tile.compute(start, count);
          DType computed = values instanceof double[] ? DType.FLOAT64 : DType.INT64;
          Cast.convert(computed, values, 0, dtype, elements.array(), 0, count);
          core.engine.write(handle, start, elements);
        });
  }

  /** Returns an array of the elements from an index on. */
  @FunctionalInterface
  private interface Tile {
    Object compute(long start, int count);
  }
}
