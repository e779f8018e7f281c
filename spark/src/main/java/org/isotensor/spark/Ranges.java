package org.isotensor.spark;

import java.util.Arrays;
import org.apache.spark.Partitioner;

/** Splits {@code long} keys into consecutive ranges, of which only the last ones may be empty. */
final class Ranges extends Partitioner {
  private static final long serialVersionUID = 1;

  private final long[] starts;

  /** Takes the first key of each range. Lower keys belong to the first one too. */
  Ranges(long[] starts) {
    this.starts = starts;
  }

  @Override
  public int numPartitions() {
    return starts.length;
  }

  @Override
  public int getPartition(Object key) {
    int found = Arrays.binarySearch(starts, (Long) key);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  long start(int range) {
    return starts[range];
  }
}
