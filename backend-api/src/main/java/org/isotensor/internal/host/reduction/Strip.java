package org.isotensor.internal.host.reduction;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;

/**
 * The lines that one thread walks side by side: some neighbouring columns of some neighbouring
 * slabs. A slab is what one outer index holds, and a row what one index of the axis holds in it.
 */
record Strip(Axis axis, int firstSlab, int slabs, int firstColumn, int width) {
  private static final int WIDEST = 512;

  static void forEach(Lines lines, Consumer<Strip> task) {
    Axis axis = lines.axis();
    int across = Elements.ceilDiv(axis.inner(), WIDEST);
    int width = Elements.ceilDiv(axis.inner(), across);
    int slabs = Elements.grain((long) axis.length() * width);
    lines
        .workers()
        .forEach(
            (long) Elements.ceilDiv(axis.outer(), slabs) * across,
            1,
            (index, next) -> {
              int slab = (int) index / across * slabs;
              int column = (int) index % across * width;
              task.accept(
                  new Strip(
                      axis,
                      slab,
                      Math.min(slabs, axis.outer() - slab),
                      column,
                      Math.min(width, axis.inner() - column)));
            });
  }

  int firstRow() {
    return firstSlab * axis.length();
  }

  int rows() {
    return slabs * axis.length();
  }

  /** Copies this strip's columns of some rows to the start of an array. */
  void read(Elements from, int firstRow, int rows, Object to) {
    int together = width == axis.inner() ? rows : 1;
    for (int row = 0; row < rows; row += together) {
      from.read(offset(firstRow + row), to, row * width, together * width);
    }
  }

  /** The reverse of {@link #read}. */
  void write(Elements to, int firstRow, int rows, Object from) {
    int together = width == axis.inner() ? rows : 1;
    for (int row = 0; row < rows; row += together) {
      to.write(offset(firstRow + row), from, row * width, together * width);
    }
  }

  private int offset(int row) {
    return row * axis.inner() + firstColumn;
  }
}
