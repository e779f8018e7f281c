package org.isotensor.internal.host.movement;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Elements;

/** Lists updates by the band of rows that their indices name, and within a band in their order. */
final class IndexBands {
  private final int shift;
  private final int[] starts;
  private final int[] updates;

  IndexBands(int[] indices, int rows, int mostRowsPerBand) {
    this.shift = Integer.numberOfTrailingZeros(Integer.highestOneBit(mostRowsPerBand));
    this.starts = new int[Elements.ceilDiv(rows, 1 << shift) + 1];
    this.updates = new int[indices.length];
    for (int index : indices) {
      starts[(index >> shift) + 1]++;
    }
    for (int band = 1; band < starts.length; band++) {
      starts[band] += starts[band - 1];
    }
    int[] next = Arrays.copyOf(starts, starts.length);
    for (int update = 0; update < indices.length; update++) {
      updates[next[indices[update] >> shift]++] = update;
    }
  }

  /** Returns the first place in the list of the band that holds a row. */
  int start(int row) {
    return starts[row >> shift];
  }

  /** Returns the place after that band's last. */
  int end(int row) {
    return starts[(row >> shift) + 1];
  }

  int update(int place) {
    return updates[place];
  }
}
