package org.isotensor.internal.host.convolution;

import java.util.Arrays;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.RunningProduct;
import org.isotensor.internal.host.product.Sheet;

/**
 * The kernels for float32 groups of one channel and one filter, whose products are too thin for any
 * tile. Each tap is unfolded into an array of its own, as JDK 17 needs to vectorise a loop.
 */
record Depthwise(Operands operands, Extents extents, Tasks tasks) implements Method {
  /** The positions of a block, a multiple of a chain. */
  private static final int WIDTH = 1024;

  /** The elements of the maps in a block. */
  private static final int AREA = 1 << 16;

  @Override
  public void writeMaps() {
    Cut blocks = operands.blocks(WIDTH);
    tasks.run(1, channels(blocks.count()), blocks, (group, some, block) -> mapsBlock(some, block));
  }

  private void mapsBlock(Range channels, Range positions) {
    int count = positions.count();
    int taps = extents.taps();
    float[] weights = weights(channels);
    try (Loan loan = operands.loan()) {
      Sheet maps = Sheet.from(loan, channels.count(), count);
      float[][] rows = rows(loan, 3, count);
      float[] sums = row(loan, count);
      operands.images.strips.read(
          channels,
          new Range(0, taps),
          positions,
          (channel, footprint, pixels, start) -> {
            int row = channel - channels.start();
            Arrays.fill(sums, 0, count, 0);
            for (int tap = 0, some; tap < taps; tap += some) {
              some = taps - tap < 3 ? 1 : 3;
              for (int i = 0; i < some; i++) {
                footprint.unfold(tap + i, pixels, start, rows[i], 0);
              }
              DepthwiseLoops.addRows(weights, row * taps + tap, rows, some, sums, count);
            }
            System.arraycopy(sums, 0, (float[]) maps.array(), maps.start(row), count);
          });
      operands.maps.write(channels, positions, maps);
    }
  }

  @Override
  public void writeImages() {
    Cut batches = operands.batches(WIDTH);
    tasks.run(
        1,
        channels(batches.count()),
        batches,
        (group, some, images) ->
            operands.images.forEachBlockToFold(
                some, images, WIDTH, block -> imagesBlock(some, block)));
  }

  private void imagesBlock(Range channels, Range positions) {
    int count = positions.count();
    int taps = extents.taps();
    float[] weights = weights(channels);
    try (Loan loan = operands.loan()) {
      Sheet maps = maps(loan, channels, positions);
      float[] upstream = row(loan, count);
      float[] products = row(loan, count);
      operands.images.strips.update(
          channels,
          new Range(0, taps),
          positions,
          (channel, footprint, pixels, start) -> {
            int row = channel - channels.start();
            System.arraycopy((float[]) maps.array(), maps.start(row), upstream, 0, count);
            for (int tap = 0; tap < taps; tap++) {
              DepthwiseLoops.scale(weights[row * taps + tap], upstream, products, count);
              footprint.fold(tap, products, 0, pixels, start);
            }
          });
    }
  }

  @Override
  public void writeKernel() {
    Cut blocks = Cut.of(extents.batch() * extents.positions(), 2 * RunningProduct.CHAIN);
    tasks.run(
        1,
        channels(1),
        Cut.of(extents.taps(), extents.taps()),
        (group, channels, taps) -> {
          float[] totals = new float[channels.count() * taps.count()];
          blocks.forEach(positions -> addToKernel(channels, positions, totals));
          Sheet kernel = operands.kernel(channels, taps);
          kernel.elements().write(kernel.origin(), totals, 0, totals.length);
        });
  }

  private void addToKernel(Range channels, Range positions, float[] totals) {
    int count = positions.count();
    int taps = extents.taps();
    try (Loan loan = operands.loan()) {
      Sheet maps = maps(loan, channels, positions);
      float[] upstream = row(loan, count);
      float[][] rows = rows(loan, DepthwiseLoops.CHAINS, count);
      operands.images.strips.read(
          channels,
          new Range(0, taps),
          positions,
          (channel, footprint, pixels, start) -> {
            int row = channel - channels.start();
            System.arraycopy((float[]) maps.array(), maps.start(row), upstream, 0, count);
            for (int tap = 0; tap < taps; tap += rows.length) {
              int some = Math.min(rows.length, taps - tap);
              for (int i = 0; i < some; i++) {
                footprint.unfold(tap + i, pixels, start, rows[i], 0);
              }
              DepthwiseLoops.addChains(upstream, rows, some, count, totals, row * taps + tap);
            }
          });
    }
  }

  private Cut channels(int blocks) {
    long width = Math.min(WIDTH, (long) extents.batch() * extents.positions());
    return tasks.cut(extents.groups(), (int) (AREA / width), 1, blocks);
  }

  private float[] weights(Range channels) {
    Sheet kernel = operands.kernel(channels, new Range(0, extents.taps()));
    float[] weights = new float[channels.count() * extents.taps()];
    kernel.elements().read(kernel.origin(), weights, 0, weights.length);
    return weights;
  }

  private Sheet maps(Loan loan, Range channels, Range positions) {
    Sheet maps = Sheet.from(loan, channels.count(), positions.count());
    operands.maps.read(channels, positions, maps);
    return maps;
  }

  private static float[][] rows(Loan loan, int count, int length) {
    float[][] rows = new float[count][];
    Arrays.setAll(rows, i -> row(loan, length));
    return rows;
  }

  private static float[] row(Loan loan, int length) {
    return (float[]) new Sheet(loan.elements(length), 0, 1, length, length, 1).array();
  }
}
