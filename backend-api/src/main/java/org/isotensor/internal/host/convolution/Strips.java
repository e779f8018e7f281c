package org.isotensor.internal.host.convolution;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.product.Sheet;

/**
 * Brings the {@link Footprint} of a block of positions into the cache, a few channels at a time.
 */
final class Strips {
  /** The elements of the strips that are at hand together, unless one is longer. */
  private static final int AT_ONCE = 1 << 14;

  /** Footprints repeat from image to image. Those of so many taps times positions are kept. */
  private static final int MOST_KEPT = 1 << 20;

  /** Work on the strip of one channel, which begins at {@code start}. */
  @FunctionalInterface
  interface Visitor {
    void visit(int channel, Footprint footprint, Object strips, int start);
  }

  private record Key(Range block, Range taps) {}

  private final Extents extents;
  private final Planes images;
  private final Map<Key, Footprint> kept = new ConcurrentHashMap<>();
  private final AtomicLong entries = new AtomicLong();

  Strips(Extents extents, Planes images) {
    this.extents = extents;
    this.images = images;
  }

  /** Shows each channel's pixels. */
  void read(Range channels, Range taps, Range block, Visitor visitor) {
    visit(channels, taps, block, /* isUpdate= */ false, visitor);
  }

  /** Lets the visitor add to each channel's pixels. Those of a whole footprint start at 0. */
  void update(Range channels, Range taps, Range block, Visitor visitor) {
    visit(channels, taps, block, /* isUpdate= */ true, visitor);
  }

  private void visit(Range channels, Range taps, Range block, boolean isUpdate, Visitor visitor) {
    int image = block.start() / extents.positions();
    int origin = image * extents.pixels();
    Footprint footprint = footprint(new Key(block.plus(-image * extents.positions()), taps));
    int length = Math.max(1, footprint.length);
    Cut batches = new Cut(channels, Math.min(channels.count(), Math.max(1, AT_ONCE / length)));
    try (Loan loan = new Loan(images.elements().dtype())) {
      Sheet strips = Sheet.from(loan, batches.step(), length);
      Object array = strips.array();
      for (int i = 0; i < batches.count(); i++) {
        Range batch = batches.get(i);
        if (isUpdate && footprint.isWhole) {
          clear(strips.elements(), array);
        } else {
          footprint.read(images, batch, origin, strips);
        }
        for (int row = 0; row < batch.count(); row++) {
          visitor.visit(batch.start() + row, footprint, array, strips.start(row));
        }
        if (isUpdate) {
          footprint.write(images, batch, origin, strips);
        }
      }
    }
  }

  private static void clear(Elements elements, Object array) {
    PrimitiveArrays.copy(PrimitiveArrays.of(elements.dtype(), 0), 0, 0, array, 0, elements.size());
  }

  private Footprint footprint(Key key) {
    Footprint footprint = kept.get(key);
    if (footprint == null) {
      footprint = new Footprint(extents, key.block, key.taps);
      if (entries.addAndGet((long) key.block.count() * key.taps.count()) <= MOST_KEPT) {
        kept.put(key, footprint);
      }
    }
    return footprint;
  }
}
