package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.product.RunningProduct;
import org.isotensor.internal.host.product.Sheet;

/**
 * The kernels for many float32 groups of one channel and one filter. Their products are too thin
 * for any tile, so the loops run across the channels instead.
 */
record Depthwise(Operands operands, Extents extents, Tasks tasks) implements Method {
  static final int LEAST_CHANNELS = 16;

  /** With larger strides, a block would hold mostly pixels that it never reads. */
  static final int MOST_PIXELS_PER_POSITION = 64;

  /** The positions of a block, which are one chain of the kernel's gradient. */
  private static final int WIDTH = RunningProduct.CHAIN;

  /** The most channels of a block. */
  private static final int CHANNELS = 200;

  @Override
  public void writeMaps() {
    Cut blocks = operands.blocks(WIDTH);
    tasks.run(
        1,
        channels(blocks.count()),
        blocks,
        (group, channels, positions) -> block(channels, positions).writeMaps());
  }

  @Override
  public void writeImages() {
    Cut batches = operands.batches(WIDTH);
    tasks.run(
        1,
        channels(batches.count()),
        batches,
        (group, channels, images) ->
            operands.unfolded.forEachBlockToFold(
                channels, images, WIDTH, positions -> block(channels, positions).addToImages()));
  }

  @Override
  public void writeKernel() {
    Cut blocks = Cut.of(extents.batch() * extents.positions(), WIDTH);
    tasks.run(
        1,
        channels(1),
        Cut.of(extents.taps(), extents.taps()),
        (group, channels, taps) -> {
          float[] totals = new float[channels.count() * taps.count()];
          blocks.forEach(positions -> block(channels, positions).addToKernel(totals));
          Sheet kernel = operands.kernel(channels, taps);
          kernel.elements().write(kernel.origin(), totals, 0, totals.length);
        });
  }

  private DepthwiseBlock block(Range channels, Range positions) {
    return new DepthwiseBlock(operands, channels, positions);
  }

  private Cut channels(int blocks) {
    return tasks.cut(extents.groups(), CHANNELS, 8, blocks);
  }
}
