package org.isotensor.internal.host.movement;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;

/** A view of the entries of an axis that a list of indices names. */
public final class Gathered extends Elements {
  /** An entry of so many elements repays a read of its own. */
  private static final int LONG_ENTRY = 64;

  private final Elements base;
  private final Axis axis;
  private final int[] indices;

  private Gathered(Elements base, Axis axis, int[] indices) {
    super(base.dtype(), axis.lines() * indices.length);
    this.base = base;
    this.axis = axis;
    this.indices = indices;
  }

  public static Elements of(Workers workers, Elements x, Axis axis, int[] indices) {
    // So many short reads at random places would cost more than one read of everything.
    boolean dense =
        axis.inner() < LONG_ENTRY && (long) indices.length * Cursor.BLOCK > axis.offset(1, 0);
    return new Gathered(dense ? Elements.of(x.dtype(), x.readWhole(workers)) : x, axis, indices);
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    int inner = axis.inner();
    Object array = base.array();
    Cursor cursor = new Cursor(base);
    for (int done = 0; done < count; ) {
      int row = (offset + done) / inner;
      int outer = row / indices.length;
      int entry = row % indices.length;
      int run;
      if (inner == 1 && array != null) {
        run = Math.min(indices.length - entry, count - done);
        PrimitiveArrays.pick(array, axis.offset(outer, 0), indices, entry, to, at + done, run);
      } else {
        int column = (offset + done) % inner;
        run = Math.min(inner - column, count - done);
        cursor.copy(axis.offset(outer, indices[entry]) + column, 1, to, at + done, run);
      }
      done += run;
    }
  }
}
