package org.isotensor.internal.host.movement;

import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.shape.Band;

/** A view of the matrices in the last two axes that has zeros outside a band. */
public final class Banded extends Elements {
  private final Elements base;
  private final int rows;
  private final int columns;
  private final Band band;
  private final Object zero;

  public Banded(Elements base, Shape shape, Band band) {
    super(base.dtype(), base.size());
    this.base = base;
    this.rows = (int) shape.dim(-2);
    this.columns = (int) shape.dim(-1);
    this.band = band;
    this.zero = PrimitiveArrays.of(dtype(), 0);
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    base.read(offset, to, at, count);
    int row = offset / columns % rows;
    int first = offset % columns;
    for (int done = 0; done < count; ) {
      int end = first + Math.min(columns - first, count - done);
      int origin = at + done - first;
      clear(to, origin, first, Math.min(end, band.start(row, columns)));
      clear(to, origin, Math.max(first, band.end(row, columns)), end);
      done += end - first;
      first = 0;
      row = row + 1 == rows ? 0 : row + 1;
    }
  }

  private void clear(Object array, int origin, int start, int end) {
    if (start < end) {
      PrimitiveArrays.copy(zero, 0, 0, array, origin + start, end - start);
    }
  }
}
