package org.isotensor.internal.host;

import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/**
 * Changes a tensor's own memory, in time that follows the elements changed. The engine must allow
 * it, and no operand may share that memory.
 *
 * @param <H> the engine's type of handle
 */
public record Rewrites<H>(Engine<H> engine, Workers workers) {
  /** Each row of a tile is compared with all before it. */
  private static final int MOST_ROWS_AT_ONCE = 16;

  /** Adds an operand of the target's rank that broadcasts to it. */
  public void add(Operand<H> target, Operand<H> delta) {
    Elements sums = Elements.of(engine, target);
    Elements spread = Strided.broadcast(Elements.of(engine, delta), delta.shape(), target.shape());
    BinaryLoops.apply(workers, BinaryOp.ADD, sums, spread, sums);
  }

  /** Overwrites entries of axis 1 of {@code [outer, n, inner]}, from {@code start} on. */
  public void assignSlice(Operand<H> target, int start, Operand<H> values) {
    Axis axis = Axis.of(target.shape());
    Elements to = Elements.of(engine, target);
    Elements from = Elements.of(engine, values);
    int run = from.size() / axis.outer();
    workers.forEach(
        from.size(),
        Elements.CHUNK,
        (first, end) -> {
          Cursor cursor = new Cursor(from);
          int at = cursor.load((int) first, (int) (end - first)) - (int) first;
          for (int offset = (int) first, count; offset < end; offset += count) {
            count = Math.min(run - offset % run, (int) end - offset);
            to.write(
                axis.offset(offset / run, start) + offset % run,
                cursor.array(),
                at + offset,
                count);
          }
        });
  }

  /**
   * Adds to entries of axis 1 of {@code [outer, n, inner]}, in the order of the indices. Short rows
   * share a tile, since one row is too short for a vectorised loop.
   */
  public void scatterAdd(Operand<H> target, int[] indices, Operand<H> updates) {
    if (ElementType.of(target.dtype()).isNarrow()) {
      scatterAddRoundingOnce(target, indices, updates);
      return;
    }
    Axis axis = Axis.of(target.shape());
    Cursor added = new Cursor(Elements.of(engine, updates));
    int width = Math.min(axis.inner(), Elements.TILE);
    int mostRows = Math.min(Math.min(MOST_ROWS_AT_ONCE, indices.length), Elements.TILE / width);
    Buffer tile = Buffers.allocate(target.dtype(), mostRows * width);
    Object addends = PrimitiveArrays.allocate(target.dtype(), mostRows * width);
    for (int first = 0, rows; first < indices.length; first += rows) {
      rows = distinctFrom(indices, first, mostRows);
      for (int outer = 0; outer < axis.outer(); outer++) {
        for (int done = 0, count; done < axis.inner(); done += count) {
          count = Math.min(width, axis.inner() - done);
          int from = (outer * indices.length + first) * axis.inner() + done;
          added.copy(from, 1, addends, 0, rows * count);
          for (int row = 0; row < rows; row++) {
            engine.read(
                target.handle(),
                axis.offset(outer, indices[first + row]) + done,
                rowOf(tile, row, count));
          }
          addTile(target.dtype(), addends, tile.array(), rows * count);
          for (int row = 0; row < rows; row++) {
            engine.write(
                target.handle(),
                axis.offset(outer, indices[first + row]) + done,
                rowOf(tile, row, count));
          }
        }
      }
    }
  }

  /** Visits each entry once, with all of its updates, so that no partial sum is rounded. */
  private void scatterAddRoundingOnce(Operand<H> target, int[] indices, Operand<H> updates) {
    Axis axis = Axis.of(target.shape());
    Elements sums = Elements.of(engine, target).computed();
    Cursor added = new Cursor(Elements.of(engine, updates).computed());
    Object tile = PrimitiveArrays.allocate(sums.dtype(), Math.min(axis.inner(), Elements.TILE));
    Map<Integer, List<Integer>> byEntry =
        IntStream.range(0, indices.length).boxed().collect(Collectors.groupingBy(i -> indices[i]));
    byEntry.forEach(
        (entry, own) -> {
          for (int outer = 0; outer < axis.outer(); outer++) {
            for (int done = 0, count; done < axis.inner(); done += count) {
              count = Math.min(Elements.TILE, axis.inner() - done);
              sums.read(axis.offset(outer, entry) + done, tile, 0, count);
              for (int update : own) {
                int from =
                    added.load((outer * indices.length + update) * axis.inner() + done, count);
                Accumulation.add(added.array(), from, tile, 0, 1, count);
              }
              sums.write(axis.offset(outer, entry) + done, tile, 0, count);
            }
          }
        });
  }

  /** Counts indices, up to {@code most}, until one repeats: its row must see the earlier sum. */
  private static int distinctFrom(int[] indices, int first, int most) {
    int limit = Math.min(most, indices.length - first);
    for (int count = 1; count < limit; count++) {
      for (int earlier = 0; earlier < count; earlier++) {
        if (indices[first + earlier] == indices[first + count]) {
          return count;
        }
      }
    }
    return limit;
  }

  private static Buffer rowOf(Buffer tile, int row, int length) {
    return tile.limit((row + 1) * length).position(row * length);
  }

  private static void addTile(DType dtype, Object addends, Object sums, int count) {
    if (dtype.isFloat()) {
      BinaryLoops.loop(BinaryOp.ADD, dtype).run(sums, addends, sums, 0, count);
    } else {
      Accumulation.add(addends, 0, sums, 0, 1, count);
    }
  }
}
