package org.isotensor.internal.host.normalization;

import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.normalization.Block.Piece;
import org.isotensor.spi.BinaryOp;

/** One thread's working arrays, each with room for a {@link Piece}, and the loops over them. */
final class Tiles implements AutoCloseable {
  final Loops loops;
  private final Sets sets;
  private final Loan loan;

  Tiles(Sets sets, DType dtype) {
    this.loops = Loops.of(dtype, sets.width());
    this.sets = sets;
    this.loan = new Loan(loops.dtype());
  }

  /** Returns an array with any contents. */
  Object take() {
    return Objects.requireNonNull(loan.elements(sets.width()).array());
  }

  void read(Elements x, int entry, Piece piece, Object tile) {
    x.as(loops.dtype()).read(sets.offset(entry, piece.start()), tile, 0, piece.width());
  }

  void write(Object tile, Elements result, int entry, Piece piece) {
    result.as(loops.dtype()).write(sets.offset(entry, piece.start()), tile, 0, piece.width());
  }

  void combine(BinaryOp op, Object a, Object b, Object out, int count) {
    BinaryLoops.loop(op, loops.dtype()).run(a, b, out, 0, count);
  }

  /** Gives each position of a piece the value of its set, out of those of a block. */
  void spread(double[] values, Piece piece, Object tile) {
    int length = sets.length();
    for (int at = 0, set = piece.inBlock() / length, end; at < piece.width(); at = end) {
      end = at + Math.min(length, piece.width() - at);
      loops.fill(tile, at, end, values[set++]);
    }
  }

  @Override
  public void close() {
    loan.close();
  }
}
