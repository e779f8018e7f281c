package org.isotensor.internal.host.convolution;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.product.Sheet;
import org.isotensor.internal.parallel.Simd;

/**
 * The unfolded images of each group, with a row for each term and a column for each position. Only
 * the blocks that are asked for ever exist.
 */
final class Unfolded {
  /** The positions of a block. Loops without the Vector API need long rows to be fast. */
  static final int WIDTH = Simd.IS_USABLE ? 256 : 1024;

  /** A larger window is unfolded a part at a time, which bounds a {@link Footprint}. */
  static final int MOST_TAPS = 256;

  final Strips strips;

  private final Extents extents;
  private final Planes images;

  /** The terms of a block that one footprint serves. */
  private record Part(Range channels, Range taps) {}

  Unfolded(Extents extents, Elements elements) {
    this.extents = extents;
    this.images = new Planes(elements, extents.groups() * extents.channels(), extents.pixels());
    this.strips = new Strips(extents, images);
  }

  /** Returns a block, which may be the images' own memory. */
  Sheet block(int group, Range terms, Range positions, Loan loan) {
    int first = group * extents.channels();
    if (extents.isPointwise()) {
      return images.block(terms.plus(first), positions, loan);
    }
    Sheet block = Sheet.from(loan, terms.count(), positions.count());
    Object rows = block.array();
    forEachPart(
        terms,
        part ->
            strips.read(
                part.channels.plus(first),
                part.taps,
                positions,
                (channel, footprint, pixels, start) -> {
                  int row = (channel - first) * extents.taps() - terms.start();
                  int end = Math.min(extents.taps(), terms.count() - row);
                  for (int tap = Math.max(0, -row); tap < end; tap++) {
                    footprint.unfold(tap, pixels, start, rows, block.start(row + tap));
                  }
                }));
    return block;
  }

  /**
   * Goes through the blocks of positions from which some channels of some images are to be folded.
   * It starts with the last, so that each pixel gets its taps in rising order.
   *
   * @param some images whose positions make one block, or a single image
   */
  void forEachBlockToFold(Range channels, Range some, int width, Consumer<Range> action) {
    Cut blocks = new Cut(some.times(extents.positions()), width);
    if (!extents.isPointwise() && (blocks.count() > 1 || extents.taps() > MOST_TAPS)) {
      images.clear(channels, some);
    }
    for (int i = blocks.count() - 1; i >= 0; i--) {
      action.accept(blocks.get(i));
    }
  }

  /** Cuts the terms of some channels into parts of about so many, as {@link #fold} takes them. */
  Cut termsToFold(Range channels, int about) {
    int taps = extents.taps();
    return new Cut(
        channels.times(taps), taps > MOST_TAPS ? MOST_TAPS : Math.max(1, about / taps) * taps);
  }

  /** Adds a block to the pixels that it would be read from, and spoils it. */
  void fold(int group, Range terms, Range positions, Sheet block) {
    int first = group * extents.channels();
    if (extents.isPointwise()) {
      images.write(terms.plus(first), positions, block);
      return;
    }
    Object rows = block.array();
    forEachPart(
        terms,
        part ->
            strips.update(
                part.channels.plus(first),
                part.taps,
                positions,
                (channel, footprint, pixels, start) -> {
                  int row = (channel - first) * extents.taps() - terms.start();
                  for (int tap = part.taps.start(); tap < part.taps.end(); tap++) {
                    footprint.fold(tap, rows, block.start(row + tap), pixels, start);
                  }
                }));
  }

  private void forEachPart(Range terms, Consumer<Part> action) {
    int taps = extents.taps();
    Range channels = Range.between(terms.start() / taps, (terms.end() - 1) / taps + 1);
    if (taps <= MOST_TAPS) {
      action.accept(new Part(channels, new Range(0, taps)));
      return;
    }
    for (int channel = channels.start(); channel < channels.end(); channel++) {
      Range own = terms.plus(-channel * taps);
      Range some = Range.between(Math.max(0, own.start()), Math.min(taps, own.end()));
      action.accept(new Part(new Range(channel, 1), some));
    }
  }
}
