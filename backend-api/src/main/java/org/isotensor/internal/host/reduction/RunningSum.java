package org.isotensor.internal.host.reduction;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.parallel.Workers;

/** Running sums along an axis, kept in double or long while the elements stream past in order. */
public final class RunningSum {
  private final Axis axis;
  private final Object totals;
  private int row;
  private int column;

  private RunningSum(Axis axis, Object totals) {
    this.axis = axis;
    this.totals = totals;
  }

  public static void apply(Workers workers, Elements x, Axis axis, Elements result) {
    Elements source = x.widened();
    Elements target = result.widened();
    int slab = axis.offset(1, 0);
    workers.forEach(
        source.size(),
        (long) Elements.grain(slab) * slab,
        (start, end) -> {
          RunningSum sum =
              new RunningSum(axis, PrimitiveArrays.allocate(source.dtype(), axis.inner()));
          Object tile =
              PrimitiveArrays.allocate(source.dtype(), (int) Math.min(Elements.TILE, end - start));
          for (long offset = start; offset < end; offset += Elements.TILE) {
            int count = (int) Math.min(Elements.TILE, end - offset);
            source.read((int) offset, tile, 0, count);
            sum.accumulate(tile, count);
            target.write((int) offset, tile, 0, count);
          }
        });
  }

  private void accumulate(Object tile, int count) {
    if (tile instanceof double[] x && totals instanceof double[] sums) {
      for (int i = 0; i < count; i++, advance()) {
        sums[column] = row == 0 ? x[i] : sums[column] + x[i];
        x[i] = sums[column];
      }
    } else if (tile instanceof long[] x && totals instanceof long[] sums) {
      for (int i = 0; i < count; i++, advance()) {
        sums[column] = row == 0 ? x[i] : sums[column] + x[i];
        x[i] = sums[column];
      }
    }
  }

  private void advance() {
    if (++column == axis.inner()) {
      column = 0;
      row = row + 1 == axis.length() ? 0 : row + 1;
    }
  }
}
