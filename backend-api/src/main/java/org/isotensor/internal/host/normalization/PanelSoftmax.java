package org.isotensor.internal.host.normalization;

import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.UnaryOp;

/**
 * {@link Softmax} of any dtype, axis and length, a panel of whole lines at a time: either some
 * outer indices, or some columns of one. The steps are lazy views, so memory stays bounded.
 */
record PanelSoftmax(Workers workers, Elements x, Axis axis, boolean log, Elements result) {
  private static final int COST = 4;

  /** The exponentials of a larger panel are computed twice instead of being kept. */
  private static final int MOST_KEPT = 4 * Elements.CHUNK;

  void run() {
    int across = Elements.ceilDiv(axis.inner(), Elements.TILE);
    int depth = across == 1 ? Elements.grain((long) COST * axis.offset(1, 0)) : 1;
    workers.forEach(
        (long) Elements.ceilDiv(axis.outer(), depth) * across,
        1,
        (index, end) -> {
          int outer = (int) (index / across) * depth;
          int column = (int) (index % across * axis.inner() / across);
          int nextColumn = (int) ((index % across + 1) * axis.inner() / across);
          normalize(
              axis.offset(outer, 0) + column,
              new Axis(Math.min(depth, axis.outer() - outer), axis.length(), nextColumn - column));
        });
  }

  private void normalize(int origin, Axis panel) {
    int[] dims = {panel.outer(), panel.length(), panel.inner()};
    Elements values = Strided.of(x, origin, dims, new int[] {axis.offset(1, 0), axis.inner(), 1});
    int[] alongLines = {panel.inner(), 0, 1};
    try (Loan loan = new Loan(x.dtype())) {
      Elements maxima = loan.elements(panel.lines());
      Reduction.MAX.apply(workers, values, panel, maxima);
      Elements shifted =
          BinaryLoops.view(BinaryOp.SUB, values, Strided.of(maxima, 0, dims, alongLines));
      Elements powers = UnaryLoops.view(UnaryOp.EXP, shifted);
      if (!log && powers.size() <= MOST_KEPT) {
        Elements kept = loan.elements(powers.size());
        powers.copyTo(workers, kept);
        powers = kept;
      }
      Elements sums = loan.elements(panel.lines());
      Reduction.SUM.apply(workers, powers, panel, sums);
      if (log) {
        UnaryLoops.apply(workers, UnaryOp.LOG, sums, sums);
      }
      Elements totals = Strided.of(sums, 0, dims, alongLines);
      store(
          log
              ? BinaryLoops.view(BinaryOp.SUB, shifted, totals)
              : BinaryLoops.view(BinaryOp.DIV, powers, totals),
          origin,
          panel.inner());
    }
  }

  private void store(Elements panel, int origin, int width) {
    boolean isContiguous = width == axis.inner();
    int run = isContiguous ? Math.min(Elements.TILE, panel.size()) : width;
    int stride = isContiguous ? run : axis.inner();
    workers.forEach(
        Elements.ceilDiv(panel.size(), run),
        Elements.grain(run),
        (first, end) -> {
          Object tile = Scratch.take(x.dtype(), run);
          for (int i = (int) first; i < end; i++) {
            int count = Math.min(run, panel.size() - i * run);
            panel.read(i * run, tile, 0, count);
            result.write(origin + i * stride, tile, 0, count);
          }
          Scratch.give(x.dtype(), tile);
        });
  }
}
