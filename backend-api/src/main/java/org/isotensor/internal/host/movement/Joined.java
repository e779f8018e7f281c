package org.isotensor.internal.host.movement;

import java.util.Arrays;
import java.util.List;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;

/** A view of matrices with the same number of rows, side by side. */
public final class Joined extends Elements {
  private final List<Elements> parts;

  /** The first column of each part, and then the number of columns. */
  private final int[] edges;

  public Joined(List<Elements> parts, int rows, int size) {
    super(parts.get(0).dtype(), size);
    this.parts = parts;
    this.edges = new int[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      edges[part + 1] = edges[part] + parts.get(part).size() / rows;
    }
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    int row = offset / edges[parts.size()];
    int column = offset % edges[parts.size()];
    int found = Arrays.binarySearch(edges, column);
    int part = found >= 0 ? found : -found - 2;
    Cursor[] cursors = new Cursor[parts.size()];
    for (int done = 0; done < count; ) {
      if (cursors[part] == null) {
        cursors[part] = new Cursor(parts.get(part));
      }
      int width = edges[part + 1] - edges[part];
      int run = Math.min(edges[part + 1] - column, count - done);
      cursors[part].copy(row * width + column - edges[part], 1, to, at + done, run);
      done += run;
      if (++part == parts.size()) {
        part = 0;
        row++;
      }
      column = edges[part];
    }
  }
}
