package org.isotensor.internal.host.convolution;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pixels that some taps read at a block of positions, counted from the block's first image.
 * They lie in a few runs, which are put side by side in a <em>strip</em> for each channel.
 */
final class Footprint {
  /** Reading a gap up to this length is quicker than starting another run. */
  private static final int GAP = 256;

  /** Whether a strip is whole planes, which no other positions or taps read. */
  final boolean isWhole;

  /** The length of a strip. */
  final int length;

  private final List<Range> runs = new ArrayList<>();
  private final Tap[] taps;
  private final int firstTap;
  private final int positions;

  /** Where each tap's reach begins in a strip. */
  private final int[] starts;

  private volatile int @Nullable [][] indices;

  Footprint(Extents extents, Range block, Range some) {
    Positions all = new Positions(extents, block);
    this.positions = block.count();
    this.firstTap = some.start();
    this.taps = IntStream.range(firstTap, some.end()).mapToObj(all::tap).toArray(Tap[]::new);
    this.starts = new int[taps.length];
    this.isWhole =
        block.start() == 0
            && block.count() % extents.positions() == 0
            && taps.length == extents.taps();
    if (isWhole) {
      runs.add(new Range(0, block.count() / extents.positions() * extents.pixels()));
    }
    IntStream.range(0, taps.length)
        .filter(i -> taps[i].reach.count() > 0)
        .boxed()
        .sorted(Comparator.comparingInt(i -> taps[i].reach.start()))
        .forEachOrdered(i -> starts[i] = cover(taps[i].reach));
    this.length = covered();
  }

  /** Copies what a tap reads from the strip at {@code start} to a row. */
  void unfold(int tap, Object strips, int start, Object row, int at) {
    taps[tap - firstTap].unfold(strips, start + starts[tap - firstTap], row, at);
  }

  /** The adjoint of {@link #unfold}, which spoils the row. */
  void fold(int tap, Object row, int at, Object strips, int start) {
    taps[tap - firstTap].fold(row, at, strips, start + starts[tap - firstTap]);
  }

  /** Returns for each tap and position the index in a strip, or {@link Tap#PADDING}. */
  int[][] indices() {
    int[][] known = indices;
    if (known == null) {
      known = new int[taps.length][positions];
      for (int tap = 0; tap < taps.length; tap++) {
        taps[tap].locate(starts[tap], known[tap]);
      }
      indices = known;
    }
    return known;
  }

  /** Goes through the runs, for a block whose first image begins at the pixel {@code origin}. */
  void forEachRun(int origin, ObjIntConsumer<Range> pixelsAndIndexInStrip) {
    int at = 0;
    for (Range run : runs) {
      pixelsAndIndexInStrip.accept(run.plus(origin), at);
      at += run.count();
    }
  }

  /** Adds pixels that start after all earlier ones do, and returns where they are in a strip. */
  private int cover(Range pixels) {
    int last = runs.size() - 1;
    if (last < 0 || pixels.start() - runs.get(last).end() > GAP) {
      runs.add(pixels);
      return covered() - pixels.count();
    }
    Range run = runs.get(last);
    Range joined = Range.between(run.start(), Math.max(run.end(), pixels.end()));
    runs.set(last, joined);
    return covered() - (joined.end() - pixels.start());
  }

  private int covered() {
    int count = 0;
    for (Range run : runs) {
      count += run.count();
    }
    return count;
  }
}
