package org.isotensor.internal.host.product;

import static org.isotensor.internal.host.product.NarrowChains.RUN;
import static org.isotensor.internal.host.product.NarrowChains.STEP;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;

/**
 * Multiplies narrow weights {@code [out, in]} by a few columns, and widens them as it goes. The
 * rows that run side by side lie far apart. So each is part of a long stream, which the processor
 * fetches ahead; neighbouring rows take half as long again to arrive.
 */
record NarrowRoute(NarrowChains chains) implements Route {
  /** A group's rows of this length stay in the second-level cache. */
  private static final int SLAB = 8 * CHAIN;

  /** The groups of one band. An odd number starts its streams in different sets of the cache. */
  private static final int BAND = 7;

  @Override
  public int mostRows() {
    return 2 * BAND * group();
  }

  @Override
  public int mostColumns(int rows) {
    return 32;
  }

  @Override
  public double cost(Sheet factors, Sheet lanes) {
    if (!factors.isWidened() || !factors.hasDenseRows()) {
      return Double.POSITIVE_INFINITY;
    }
    double rows = Elements.ceilDiv(factors.rows(), group()) * (double) group();
    int bytes = factors.unwidened().elements().dtype().byteSize();
    return rows * (4.0 * lanes.columns() + lanes.rows() * chains.cost(bytes, lanes.columns()))
        + Route.costOfCopy(lanes.transposed())
        + 200;
  }

  @Override
  public void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space) {
    for (int done = 0, depth; done < lanes.rows(); done += depth) {
      depth = Math.min(SLAB, lanes.rows() - done);
      Sheet weights = factors.unwidened().part(0, factors.rows(), done, depth);
      int step = STEP / weights.elements().dtype().byteSize();
      int width = Elements.ceilDiv(depth, step) * step;
      Sheet columns =
          padded(
              lanes.part(done, depth, 0, lanes.columns()).transposed().inArray(space.staging),
              lanes.columns(),
              width,
              space.lanes);
      boolean isInPlace = weights.isInArray() && depth == width && weights.rowStride() >= depth;
      for (int top = 0, height; top < weights.rows(); top += height) {
        int rest = weights.rows() - top;
        boolean isStaged = !isInPlace || rest < group();
        height = isStaged ? Math.min(group(), rest) : Math.min(BAND, rest / group()) * group();
        Sheet band = weights.part(top, height, 0, depth);
        addBand(
            isStaged ? padded(band, group(), width, space.slotOf(band.elements().dtype())) : band,
            columns,
            totals.part(top, height, 0, totals.columns()),
            done == 0,
            space);
      }
    }
  }

  private int group() {
    return RUN * chains.streams();
  }

  /** Copies a sheet with zeros after each row, which change no total. Further rows are rubbish. */
  private static Sheet padded(Sheet source, int rows, int width, Workspace.Slot slot) {
    int depth = source.columns();
    Sheet copy = slot.sheet(rows, width, width);
    Sheet target = copy.part(0, source.rows(), 0, depth);
    if (source.isInArray()) {
      source.copyTo(target);
    } else {
      source.readInto(target);
    }
    if (width > depth) {
      Object zeros = PrimitiveArrays.allocate(copy.elements().dtype(), width - depth);
      for (int i = 0; i < source.rows(); i++) {
        copy.elements().write(copy.start(i) + depth, zeros, 0, width - depth);
      }
    }
    return copy;
  }

  /** The weights are whole groups. Those rows for which there are no totals are dropped. */
  private void addBand(
      Sheet weights, Sheet columns, Sheet totals, boolean isFirst, Workspace space) {
    int length = weights.rows() / chains.streams();
    int pitch = weights.rowStride();
    float[] sums = (float[]) space.chains.sheet(columns.rows(), group(), group()).array();
    for (int first = 0; first < length; first += RUN) {
      if (isFirst) {
        Arrays.fill(sums, 0, columns.rows() * group(), 0);
      } else {
        exchange(totals, first, length, sums, /* stores= */ false);
      }
      Sheet heads =
          new Sheet(
              weights.elements(),
              weights.start(first),
              chains.streams(),
              weights.columns(),
              length * pitch,
              1);
      chains.add(heads, pitch, columns, sums, space);
      exchange(totals, first, length, sums, /* stores= */ true);
    }
  }

  /** Copies between a group's sums and its rows of the totals. */
  private void exchange(Sheet totals, int first, int length, float[] sums, boolean stores) {
    float[] all = (float[]) totals.array();
    int streams = chains.streams();
    for (int i = 0; i < totals.columns() * RUN; i++) {
      int row = first + i % RUN;
      for (int at = i * streams;
          at < (i + 1) * streams && row < totals.rows();
          at++, row += length) {
        int place = totals.start(row) + i / RUN;
        if (stores) {
          all[place] = sums[at];
        } else {
          sums[at] = all[place];
        }
      }
    }
  }
}
