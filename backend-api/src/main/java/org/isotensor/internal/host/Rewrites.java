package org.isotensor.internal.host;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.internal.parallel.Workers;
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

  /** Adds to entries of axis 1 of {@code [outer, n, inner]}, in the order of the indices. */
  public void scatterAdd(Operand<H> target, int[] indices, Operand<H> updates) {
    Axis axis = Axis.of(target.shape());
    Elements sums = Elements.of(engine, target);
    Cursor added = new Cursor(Elements.of(engine, updates));
    Object tile = PrimitiveArrays.allocate(target.dtype(), Math.min(axis.inner(), Elements.TILE));
    for (int row = 0; row < axis.outer() * indices.length; row++) {
      int start = axis.offset(row / indices.length, indices[row % indices.length]);
      for (int done = 0, count; done < axis.inner(); done += count) {
        count = Math.min(Elements.TILE, axis.inner() - done);
        int from = added.load(row * axis.inner() + done, count);
        sums.read(start + done, tile, 0, count);
        Accumulation.add(added.array(), from, tile, 0, 1, count);
        sums.write(start + done, tile, 0, count);
      }
    }
  }
}
