package org.isotensor.internal.host.product;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;

/** A matrix that lies among other elements, with fixed distances between rows and columns. */
public record Sheet(
    Elements elements, int origin, int rows, int columns, int rowStride, int columnStride) {
  /** So many lines of a transposed copy stay in the first-level cache. */
  private static final int BAND = 64;

  private static final Set<DType> WEIGHTS = EnumSet.of(DType.FLOAT16, DType.BFLOAT16, DType.INT8);

  /** Returns a matrix with dense rows in an array, and any contents. */
  public static Sheet from(Loan loan, int rows, int columns) {
    int pitch = Workspace.pitch(columns);
    return new Sheet(loan.elements(rows * pitch), 0, rows, columns, pitch, 1);
  }

  /** Returns where a row starts among the elements. */
  public int start(int row) {
    return origin + row * rowStride;
  }

  public Sheet part(int top, int height, int left, int width) {
    return new Sheet(
        elements,
        origin + top * rowStride + left * columnStride,
        height,
        width,
        rowStride,
        columnStride);
  }

  public Sheet transposed() {
    return new Sheet(elements, origin, columns, rows, columnStride, rowStride);
  }

  boolean hasDenseRows() {
    return columns == 1 || columnStride == 1;
  }

  boolean isInArray() {
    return elements.array() != null;
  }

  /** Returns whether the elements are narrow weights, which become floats as they are read. */
  boolean isWidened() {
    return elements instanceof Cast cast
        && cast.dtype() == DType.FLOAT32
        && WEIGHTS.contains(cast.base().dtype());
  }

  /** Returns the narrow elements of a sheet that is widened. */
  Sheet unwidened() {
    return new Sheet(((Cast) elements).base(), origin, rows, columns, rowStride, columnStride);
  }

  /** Returns the array of a sheet that is in one. */
  public Object array() {
    return Objects.requireNonNull(elements.array());
  }

  /** Returns this sheet if it is in an array, or else a copy that is made in long reads. */
  Sheet inArray(Workspace.Slot slot) {
    if (isInArray()) {
      return this;
    }
    if (isReadByColumns()) {
      return transposed().inArray(slot).transposed();
    }
    Sheet copy =
        slot.sheet(rows, columns, rowStride == columns ? columns : Workspace.pitch(columns));
    readInto(copy);
    return copy;
  }

  /** Copies this sheet to dense rows at the start of an array. */
  void readInto(Sheet copy) {
    if (!hasDenseRows()) {
      Cursor cursor = new Cursor(elements);
      for (int i = 0; i < rows; i++) {
        cursor.copy(
            origin + i * rowStride, columnStride, copy.array(), i * copy.rowStride, columns);
      }
    } else if (rowStride == columns && copy.rowStride == columns) {
      elements.read(origin, copy.array(), 0, rows * columns);
    } else {
      for (int i = 0; i < rows; i++) {
        elements.read(origin + i * rowStride, copy.array(), i * copy.rowStride, columns);
      }
    }
  }

  private boolean isReadByColumns() {
    return rows > 1 && (columns == 1 || (rowStride == 1 && columnStride != 1));
  }

  /** Returns this sheet in an array with dense rows, copied as far as that takes. */
  Sheet inDenseRows(Workspace.Slot staging, Workspace.Slot slot) {
    Sheet staged = inArray(isReadByColumns() && !hasDenseRows() ? staging : slot);
    if (staged.hasDenseRows()) {
      return staged;
    }
    Sheet copy = slot.sheet(rows, columns, Workspace.pitch(columns));
    staged.copyTo(copy);
    return copy;
  }

  /** Copies a sheet that is in an array to one with dense rows, which is too if this has none. */
  public void copyTo(Sheet target) {
    Object from = array();
    if (hasDenseRows() && rowStride == columns && target.rowStride == columns) {
      target.elements.write(target.origin, from, origin, rows * columns);
    } else if (hasDenseRows()) {
      for (int i = 0; i < rows; i++) {
        target.elements.write(
            target.origin + i * target.rowStride, from, origin + i * rowStride, columns);
      }
    } else {
      for (int top = 0; top < rows; top += BAND) {
        int height = Math.min(BAND, rows - top);
        part(top, height, 0, columns).copyAcross(target.part(top, height, 0, columns));
      }
    }
  }

  private void copyAcross(Sheet target) {
    Object from = array();
    Object to = target.array();
    int done = 0;
    if (rowStride == 1 && from instanceof float[] source && to instanceof float[] floats) {
      for (; done < columns - 3; done += 4) {
        copyFourColumns(
            source, origin + done * columnStride, floats, target.origin + done, target.rowStride);
      }
    }
    for (int i = 0; i < rows && done < columns; i++) {
      PrimitiveArrays.copy(
          from,
          origin + i * rowStride + done * columnStride,
          columnStride,
          to,
          target.origin + i * target.rowStride + done,
          columns - done);
    }
  }

  private void copyFourColumns(float[] from, int start, float[] to, int at, int pitch) {
    int stride = columnStride;
    for (int i = 0; i < rows; i++) {
      int place = at + i * pitch;
      to[place] = from[start + i];
      to[place + 1] = from[start + stride + i];
      to[place + 2] = from[start + 2 * stride + i];
      to[place + 3] = from[start + 3 * stride + i];
    }
  }
}
