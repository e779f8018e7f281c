package org.isotensor.internal.host.pooling;

import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;

/** Resizes by copying pixels, which keeps every bit. */
public final class Nearest {
  private Nearest() {}

  public static void copy(Planes planes, Elements images, Elements result) {
    Taps rows = planes.axes.get(0);
    Taps columns = planes.axes.get(1);
    int width = columns.positions;
    planes.forEachTile(
        tile -> {
          Object from = tile.read(images, planes.pixels);
          Object to = tile.array(result.dtype(), planes.positions);
          int at = 0;
          for (int plane = 0; plane < tile.planes; plane++) {
            for (int y = 0; y < rows.positions; y++, at += width) {
              if (y > 0 && rows.first[y] == rows.first[y - 1]) {
                PrimitiveArrays.copy(to, at - width, to, at, width);
              } else {
                int row = plane * planes.pixels + rows.first[y] * columns.pixels;
                PrimitiveArrays.pick(from, row, columns.first, 0, to, at, width);
              }
            }
          }
          tile.write(to, result, planes.positions);
        });
  }
}
