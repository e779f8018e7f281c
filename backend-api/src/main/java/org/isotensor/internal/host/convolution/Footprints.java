package org.isotensor.internal.host.convolution;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the footprints of one call, which repeat from image to image and channel to channel. */
final class Footprints {
  /** Those of so many taps times positions are kept. */
  private static final int MOST_KEPT = 1 << 20;

  private record Key(Range block, Range taps) {}

  private final Extents extents;
  private final Map<Key, Footprint> kept = new ConcurrentHashMap<>();
  private final AtomicLong entries = new AtomicLong();

  Footprints(Extents extents) {
    this.extents = extents;
  }

  Footprint of(Range taps, Range block) {
    Key key = new Key(new Range(block.start() % extents.positions(), block.count()), taps);
    Footprint footprint = kept.get(key);
    if (footprint == null) {
      footprint = new Footprint(extents, key.block, taps);
      if (entries.addAndGet((long) block.count() * taps.count()) <= MOST_KEPT) {
        kept.put(key, footprint);
      }
    }
    return footprint;
  }
}
