package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.product.Sheet;

/**
 * Images or maps {@code [N, channels, size]}, seen as a matrix with a row for each channel that
 * runs through the whole batch.
 */
record Planes(Elements elements, int channels, int size) {
  /** Planes below this size pass to and from an engine many at a time. */
  private static final int SMALL = 256;

  /** The part of a block that lies in one image, and the block's column at which it starts. */
  @FunctionalInterface
  private interface Piece {
    void accept(Sheet inTensor, int column);
  }

  /** Returns a block where it lies, or a copy if it spans several images. */
  Sheet block(Range rows, Range columns, Loan loan) {
    if (columns.start() / size == (columns.end() - 1) / size) {
      return piece(rows, columns.start(), columns.count());
    }
    Sheet copy = Sheet.from(loan, rows.count(), columns.count());
    read(rows, columns, copy);
    return copy;
  }

  /** Copies a block to the first columns of a sheet with dense rows in an array. */
  void read(Range rows, Range columns, Sheet target) {
    try (Cursor cursor = new Cursor(elements)) {
      forEachPiece(
          rows,
          columns,
          (piece, column) -> {
            int count = piece.columns();
            if (size < SMALL) {
              int start = cursor.load(piece.origin(), (piece.rows() - 1) * size + count);
              Sheet to = target.part(0, piece.rows(), column, count);
              Loops.copyRows(
                  cursor.array(),
                  start,
                  size,
                  to.array(),
                  to.origin(),
                  to.rowStride(),
                  to.rows(),
                  count);
            } else {
              for (int i = 0; i < piece.rows(); i++) {
                elements.read(piece.start(i), target.array(), target.start(i) + column, count);
              }
            }
          });
    }
  }

  /** The reverse of {@link #read}. */
  void write(Range rows, Range columns, Sheet source) {
    forEachPiece(
        rows,
        columns,
        (piece, column) -> {
          Sheet from = source.part(0, piece.rows(), column, piece.columns());
          if (size < SMALL && piece.columns() == size) {
            writeSmall(from, piece.origin());
          } else {
            from.copyTo(piece);
          }
        });
  }

  /** Sets all of these channels to zero in these images. */
  void clear(Range rows, Range images) {
    int length = rows.count() * size;
    Object zeros = PrimitiveArrays.allocate(elements.dtype(), Math.min(length, Elements.TILE));
    for (int image = images.start(); image < images.end(); image++) {
      Range run = new Range((image * channels + rows.start()) * size, length);
      new Cut(run, Elements.TILE)
          .forEach(part -> elements.write(part.start(), zeros, 0, part.count()));
    }
  }

  private void writeSmall(Sheet from, int offset) {
    int count = from.rows() * size;
    Object array = elements.array();
    try (Loan loan = new Loan(elements.dtype())) {
      Object to = array != null ? array : Sheet.from(loan, 1, count).array();
      int at = array != null ? offset : 0;
      Loops.copyRows(
          from.array(), from.origin(), from.rowStride(), to, at, size, from.rows(), size);
      if (array == null) {
        elements.write(offset, to, 0, count);
      }
    }
  }

  private void forEachPiece(Range rows, Range columns, Piece action) {
    for (int done = 0, count; done < columns.count(); done += count) {
      int column = columns.start() + done;
      count = Math.min(size - column % size, columns.count() - done);
      action.accept(piece(rows, column, count), done);
    }
  }

  private Sheet piece(Range rows, int column, int count) {
    int origin = (column / size * channels + rows.start()) * size + column % size;
    return new Sheet(elements, origin, rows.count(), count, size, 1);
  }
}
