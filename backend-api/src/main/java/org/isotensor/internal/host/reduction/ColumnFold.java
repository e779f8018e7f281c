package org.isotensor.internal.host.reduction;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a block of rows to one, folding it in half as {@link RowSum} folds a block of elements.
 * It goes depth first, so that it needs only one tile for each fold. An instance serves either
 * {@link #reduce} or {@link #reduceTogether}.
 */
final class ColumnFold implements AutoCloseable {
  private final Elements x;
  private final Cursor cursor;
  private final Binary<Object, Object> loop;
  private final int inner;
  private final int tileLength;
  private final List<Object> tiles = new ArrayList<>();

  // The block being reduced. A piece is as many of its rows as are read at once.
  private int start;
  private int rows;
  private int width;
  private int rowsPerPiece;

  /** If several blocks are reduced side by side, where each column starts. */
  private int @Nullable [] columnOffsets;

  /** Prepares for rows that lie {@code inner} apart. */
  ColumnFold(BinaryOp op, Elements x, int inner) {
    this.x = x;
    this.cursor = new Cursor(x);
    this.loop = BinaryLoops.loop(op, x.dtype());
    this.inner = inner;
    this.tileLength = Math.min(Elements.TILE, x.size());
  }

  /** Reduces at most a tile of columns, and returns an array that starts with the results. */
  Object reduce(int start, int rows, int width) {
    this.start = start;
    this.rows = rows;
    this.width = width;
    this.rowsPerPiece = width == inner ? Integer.highestOneBit(Elements.TILE / inner) : 1;
    foldPieces(0, rowsPerPiece, 0);
    Object totals = tile(0);
    for (int left = Math.min(rows, rowsPerPiece), half; left > 1; left = half) {
      half = Integer.highestOneBit(left - 1);
      int count = (left - half) * width;
      PrimitiveArrays.copy(totals, half * width, tile(1), 0, count);
      loop.run(totals, tile(1), totals, 0, count);
    }
    return totals;
  }

  /** Reduces consecutive blocks side by side, for blocks too small to repay a fold each. */
  Object reduceTogether(int start, int rows, int blocks) {
    this.start = cursor.load(start, blocks * rows * inner);
    this.rows = rows;
    this.width = blocks * inner;
    this.rowsPerPiece = 1;
    if (columnOffsets == null || columnOffsets.length < width) {
      columnOffsets = new int[width];
      for (int i = 0; i < width; i++) {
        columnOffsets[i] = i < inner ? i : columnOffsets[i - inner] + rows * inner;
      }
    }
    foldPieces(0, 1, 0);
    return tile(0);
  }

  /** Combines the pieces at every {@code step} rows into a tile, and returns how much it filled. */
  private int foldPieces(int firstRow, int step, int depth) {
    if (firstRow + step >= rows) {
      int count = Math.min(rowsPerPiece, rows - firstRow) * width;
      int offset = start + firstRow * inner;
      if (columnOffsets == null) {
        cursor.copy(offset, 1, tile(depth), 0, count);
      } else {
        PrimitiveArrays.pick(cursor.array(), offset, columnOffsets, 0, tile(depth), 0, count);
      }
      return count;
    }
    int count = foldPieces(firstRow, 2 * step, depth);
    int otherCount = foldPieces(firstRow + step, 2 * step, depth + 1);
    loop.run(tile(depth), tile(depth + 1), tile(depth), 0, otherCount);
    return count;
  }

  private Object tile(int depth) {
    if (depth == tiles.size()) {
      tiles.add(Scratch.take(x.dtype(), tileLength));
    }
    return tiles.get(depth);
  }

  @Override
  public void close() {
    tiles.forEach(tile -> Scratch.give(x.dtype(), tile));
    cursor.close();
  }
}
