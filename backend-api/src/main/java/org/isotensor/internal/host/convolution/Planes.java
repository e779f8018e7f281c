package org.isotensor.internal.host.convolution;

import java.util.function.ObjIntConsumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.product.Sheet;

/**
 * Images or maps {@code [N, channels, size]}, seen as a matrix with a row for each channel that
 * runs through the whole batch. A <em>piece</em> is the part of a block that lies in one image.
 */
record Planes(Elements elements, int channels, int size) {
  /** Planes below this size pass to and from an engine many at a time. */
  private static final int SMALL = 256;

  /** Returns a block where it lies, or a copy if it spans several images. */
  Sheet block(Range rows, Range columns, Loan loan) {
    if (columns.start() / size == (columns.end() - 1) / size) {
      return piece(rows, columns.start(), columns.count());
    }
    Sheet copy = Sheet.from(loan, rows.count(), columns.count());
    read(rows, columns, copy, 0);
    return copy;
  }

  /** Copies a block to a sheet with dense rows in an array, from its column {@code first} on. */
  void read(Range rows, Range columns, Sheet target, int first) {
    forEachPiece(
        rows,
        columns,
        (piece, column) -> {
          Sheet part = target.part(0, piece.rows(), first + column, piece.columns());
          if (size < SMALL) {
            try (Loan loan = new Loan(elements.dtype())) {
              Loops.copyRows(inArray(piece, loan), part);
            }
          } else {
            readRows(piece, part);
          }
        });
  }

  /** The reverse of {@link #read}. */
  void write(Range rows, Range columns, Sheet source, int first) {
    forEachPiece(
        rows,
        columns,
        (piece, column) -> {
          Sheet part = source.part(0, piece.rows(), first + column, piece.columns());
          if (isOneRun(piece)) {
            try (Loan loan = new Loan(elements.dtype())) {
              Sheet room = roomFor(piece, loan);
              Loops.copyRows(part, room);
              store(room, piece);
            }
          } else {
            part.copyTo(piece);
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

  /** Gives each piece of a block, with the block's column at which it starts. */
  void forEachPiece(Range rows, Range columns, ObjIntConsumer<Sheet> action) {
    for (int done = 0, count; done < columns.count(); done += count) {
      int column = columns.start() + done;
      count = Math.min(size - column % size, columns.count() - done);
      action.accept(piece(rows, column, count), done);
    }
  }

  /** Returns a piece in an array, with rows that do not crowd into one set of the cache. */
  Sheet inArray(Sheet piece, Loan loan) {
    if (size >= SMALL) {
      Sheet copy = Sheet.from(loan, piece.rows(), piece.columns());
      readRows(piece, copy);
      return copy;
    }
    if (elements.array() != null) {
      return piece;
    }
    int length = (piece.rows() - 1) * size + piece.columns();
    Sheet copy = new Sheet(loan.elements(length), 0, piece.rows(), piece.columns(), size, 1);
    elements.read(piece.origin(), copy.array(), 0, length);
    return copy;
  }

  /** Returns a sheet in an array, in which to prepare a piece for {@link #store}. */
  Sheet roomFor(Sheet piece, Loan loan) {
    if (!isOneRun(piece)) {
      return Sheet.from(loan, piece.rows(), piece.columns());
    }
    return elements.array() != null
        ? piece
        : new Sheet(loan.elements(piece.rows() * size), 0, piece.rows(), size, size, 1);
  }

  void store(Sheet room, Sheet piece) {
    if (!room.equals(piece)) {
      room.copyTo(piece);
    }
  }

  private boolean isOneRun(Sheet piece) {
    return size < SMALL && piece.columns() == size;
  }

  private void readRows(Sheet piece, Sheet target) {
    for (int i = 0; i < piece.rows(); i++) {
      elements.read(piece.start(i), target.array(), target.start(i), piece.columns());
    }
  }

  private Sheet piece(Range rows, int column, int count) {
    int origin = (column / size * channels + rows.start()) * size + column % size;
    return new Sheet(elements, origin, rows.count(), count, size, 1);
  }
}
