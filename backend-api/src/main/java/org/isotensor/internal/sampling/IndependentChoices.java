package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.generator.Streams;
import org.isotensor.internal.generator.Tasks;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;

/** Chooses with replacement, by a search among the running sums of a row's weights. */
public final class IndependentChoices implements Workers.RangeTask {
  private final Weights weights;
  private final Elements out;
  private final Streams streams;
  private final int perRow;
  private final int[] indices;
  private final Shares shares;
  private final GuideTable table;

  private double[] sums = {};

  // The rows whose sums these are, and the one of them that the table is for.
  private int firstLoaded;
  private int endLoaded;
  private int tabulated = -1;

  private IndependentChoices(Weights weights, Shard shard, int capacity, Elements out) {
    this.weights = weights;
    this.out = out.as(DType.INT32);
    streams = shard.streams(DType.FLOAT64);
    perRow = shard.rowLength();
    indices = new int[capacity];
    shares = new Shares(weights);
    table = new GuideTable(weights.length, perRow);
  }

  /** Writes a shard that has elements, and a row for each of the checked weights. */
  public static void fill(Weights weights, Shard shard, Workers workers, Elements out) {
    int capacity = (int) Math.min(Shard.TILE, (long) weights.rowsPerTile() * shard.rowLength());
    Tasks.forEach(
        workers,
        shard.size(),
        capacity,
        () -> new IndependentChoices(weights, shard, capacity, out));
  }

  @Override
  public void run(long start, long end) {
    int offset = (int) start;
    int count = (int) (end - start);
    streams.words(0, Sites.tile(offset, count), indices);
    for (int from = 0, to; from < count; from = to) {
      int row = (offset + from) / perRow;
      to = Math.min(count, (row + 1) * perRow - offset);
      tabulate(row);
      table.find(indices, from, to, i -> (streams.word(1, offset + i) >>> 11) * 0x1p-21);
      int first = (row - firstLoaded) * weights.length;
      for (int i = from; i < to; i++) {
        indices[i] -= first;
      }
    }
    out.write(offset, indices, 0, count);
  }

  private void tabulate(int row) {
    if (row == tabulated) {
      return;
    }
    int length = weights.length;
    if (row < firstLoaded || row >= endLoaded) {
      Column loaded = shares.sums(row);
      sums = (double[]) loaded.array();
      firstLoaded = row;
      endLoaded = row + loaded.size() / length;
    }
    int first = (row - firstLoaded) * length;
    table.fill(sums, first, first + length - 1, sums[first + length - 1]);
    tabulated = row;
  }
}
