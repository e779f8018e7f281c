package org.isotensor.internal.sampling;

import java.nio.DoubleBuffer;
import org.isotensor.DType;
import org.isotensor.internal.generator.Column;
import org.isotensor.internal.generator.Sites;
import org.isotensor.internal.generator.Streams;
import org.isotensor.internal.generator.Tasks;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.reduction.Selection;
import org.isotensor.internal.parallel.Workers;

/**
 * Chooses without replacement. Entries race, each for an exponential time at the rate of its
 * weight, and finish in the order in which they would be drawn one by one.
 */
public final class DistinctChoices implements Workers.RangeTask {
  private static final Workers THIS_THREAD = new Workers(1);

  private final Weights weights;
  private final Elements out;
  private final Streams streams;
  private final int skipped;
  private final int perRow;
  private final Shares shares;
  private final Column times;

  private DistinctChoices(Weights weights, Shard shard, Elements out) {
    this.weights = weights;
    this.out = out.as(DType.INT64);
    streams = shard.withRowsOf(weights.op, weights.length).streams(DType.FLOAT64);
    skipped = (int) shard.region().start(-1);
    perRow = shard.rowLength();
    shares = new Shares(weights);
    times = Column.of(DType.FLOAT64, weights.rowsPerTile() * weights.length);
  }

  /** Writes a shard that has elements, and a row for each of the checked weights. */
  public static void fill(Weights weights, Shard shard, Workers workers, Elements out) {
    Tasks.forEach(
        workers,
        weights.rows(),
        weights.rowsPerTile(),
        () -> new DistinctChoices(weights, shard, out));
  }

  @Override
  public void run(long firstRow, long endRow) {
    int rows = (int) (endRow - firstRow);
    Sites tile = Sites.tile((int) firstRow * weights.length, rows * weights.length);
    Column speeds = shares.load((int) firstRow).div(streams.exponentials(0, tile, times));
    int places = skipped + perRow;
    long[] winners = new long[rows * places];
    Selection.topK(
        THIS_THREAD,
        Elements.of(DType.FLOAT64, DoubleBuffer.wrap((double[]) speeds.array()), tile.count()),
        places,
        Elements.of(DType.INT64, winners));
    for (int row = 0; row < rows; row++) {
      System.arraycopy(winners, row * places + skipped, winners, row * perRow, perRow);
    }
    out.write((int) firstRow * perRow, winners, 0, rows * perRow);
  }
}
