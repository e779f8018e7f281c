package org.isotensor.internal.host.convolution;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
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

  /** The elements of the strips that are in the cache together, unless one is longer. */
  private static final int STRIPS = 1 << 14;

  final Planes images;
  final Footprints footprints;

  private final Extents extents;

  Unfolded(Extents extents, Elements elements) {
    this.extents = extents;
    this.images = new Planes(elements, extents.groups() * extents.channels(), extents.pixels());
    this.footprints = new Footprints(extents);
  }

  /** Returns a block, which may be the images' own memory. */
  Sheet block(int group, Range terms, Range positions, Loan loan) {
    Range rows = terms.plus(group * extents.terms());
    if (extents.isPointwise()) {
      return images.block(rows, positions, loan);
    }
    Sheet block = Sheet.from(loan, terms.count(), positions.count());
    transfer(rows, positions, block, /* isFold= */ false);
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
    Range rows = terms.plus(group * extents.terms());
    if (extents.isPointwise()) {
      images.write(rows, positions, block, 0);
    } else {
      transfer(rows, positions, block, /* isFold= */ true);
    }
  }

  /** Here the terms count on through the groups. */
  private void transfer(Range terms, Range positions, Sheet block, boolean isFold) {
    int taps = extents.taps();
    Range channels = Range.between(terms.start() / taps, (terms.end() - 1) / taps + 1);
    Transfer transfer = new Transfer(terms, extents.origin(positions), block, isFold);
    if (taps <= MOST_TAPS) {
      transfer.of(channels, footprints.of(new Range(0, taps), positions));
      return;
    }
    for (int channel = channels.start(); channel < channels.end(); channel++) {
      transfer.of(new Range(channel, 1), footprints.of(transfer.taps(channel), positions));
    }
  }

  /** Unfolds or folds one block, through the strips of a few channels at a time. */
  private final class Transfer {
    private final Range terms;
    private final int origin;
    private final Sheet block;
    private final boolean isFold;

    Transfer(Range terms, int origin, Sheet block, boolean isFold) {
      this.terms = terms;
      this.origin = origin;
      this.block = block;
      this.isFold = isFold;
    }

    void of(Range channels, Footprint footprint) {
      int length = Math.max(1, footprint.length);
      Cut batches = new Cut(channels, Math.min(channels.count(), Math.max(1, STRIPS / length)));
      try (Loan loan = new Loan(images.elements().dtype())) {
        Sheet strips = Sheet.from(loan, batches.step(), length);
        batches.forEach(batch -> of(batch, footprint, strips));
      }
    }

    private void of(Range channels, Footprint footprint, Sheet strips) {
      Object pixels = strips.array();
      if (isFold && footprint.isWhole) {
        Object zero = PrimitiveArrays.of(strips.elements().dtype(), 0);
        PrimitiveArrays.copy(zero, 0, 0, pixels, 0, strips.start(channels.count()));
      } else {
        footprint.forEachRun(origin, (run, at) -> images.read(channels, run, strips, at));
      }
      for (int i = 0; i < channels.count(); i++) {
        of(channels.start() + i, footprint, pixels, strips.start(i));
      }
      if (isFold) {
        footprint.forEachRun(origin, (run, at) -> images.write(channels, run, strips, at));
      }
    }

    private void of(int channel, Footprint footprint, Object pixels, int start) {
      Range taps = taps(channel);
      Object rows = block.array();
      for (int tap = taps.start(); tap < taps.end(); tap++) {
        int at = block.start(channel * extents.taps() + tap - terms.start());
        if (isFold) {
          footprint.fold(tap, rows, at, pixels, start);
        } else {
          footprint.unfold(tap, pixels, start, rows, at);
        }
      }
    }

    /** Returns the taps of a channel that are among the block's terms. */
    Range taps(int channel) {
      Range own = terms.plus(-channel * extents.taps());
      return Range.between(Math.max(0, own.start()), Math.min(extents.taps(), own.end()));
    }
  }
}
