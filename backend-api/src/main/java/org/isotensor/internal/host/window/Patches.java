package org.isotensor.internal.host.window;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.movement.Accumulation;
import org.isotensor.internal.parallel.Workers;

/** Unfolds images to columns and sums them back, one channel of one image at a time. */
public final class Patches {
  /** Pairs consecutive entries of the columns with pixels a horizontal stride apart. */
  @FunctionalInterface
  private interface Run {
    void accept(int pixel, int entry, int count);
  }

  private final Window window;
  private final int height;
  private final int width;
  private final int outputHeight;
  private final int outputWidth;
  private final int pixels;
  private final int entries;

  public Patches(Shape images, Window window) {
    this.window = window;
    this.height = (int) images.dim(2);
    this.width = (int) images.dim(3);
    this.outputHeight = (int) window.outputHeight(height);
    this.outputWidth = (int) window.outputWidth(width);
    this.pixels = height * width;
    this.entries = window.height() * window.width() * outputHeight * outputWidth;
  }

  public void unfold(Workers workers, Elements images, Elements columns) {
    int step = window.strideX();
    mapChannels(
        workers,
        images,
        pixels,
        columns,
        entries,
        (from, start, to, at) ->
            (pixel, entry, count) ->
                PrimitiveArrays.copy(from, start + pixel, step, to, at + entry, count));
  }

  public void fold(Workers workers, Elements columns, Elements images) {
    int step = window.strideX();
    mapChannels(
        workers,
        columns,
        entries,
        images,
        pixels,
        (from, start, to, at) ->
            (pixel, entry, count) ->
                Accumulation.add(from, start + entry, to, at + pixel, step, count));
  }

  /** Says what to do with the runs of a channel, given where it is in two arrays. */
  @FunctionalInterface
  private interface Channel {
    Run between(Object from, int start, Object to, int at);
  }

  private void mapChannels(
      Workers workers,
      Elements source,
      int sourceSize,
      Elements target,
      int targetSize,
      Channel channel) {
    Object zero = PrimitiveArrays.allocate(target.dtype(), 1);
    target.writeInParts(
        workers,
        Elements.grain(Math.max(entries, pixels)) * targetSize,
        (offset, to, at, count) -> {
          Cursor cursor = new Cursor(source);
          for (int done = 0; done < count; done += targetSize) {
            int start = cursor.load((offset + done) / targetSize * sourceSize, sourceSize);
            PrimitiveArrays.copy(zero, 0, 0, to, at + done, targetSize);
            forEachRun(channel.between(cursor.array(), start, to, at + done));
          }
        });
  }

  /** Leaves out the entries that fall on the padding. */
  private void forEachRun(Run run) {
    int entry = 0;
    for (int row = 0; row < window.height(); row++) {
      long top = (long) row * window.dilationY() - window.paddingY();
      for (int column = 0; column < window.width(); column++) {
        long left = (long) column * window.dilationX() - window.paddingX();
        int first = positionsBefore(0, left);
        int count = positionsBefore(width, left) - first;
        long x = left + (long) first * window.strideX();
        for (int position = 0; position < outputHeight; position++, entry += outputWidth) {
          long y = top + (long) position * window.strideY();
          if (count > 0 && y >= 0 && y < height) {
            run.accept((int) (y * width + x), entry + first, count);
          }
        }
      }
    }
  }

  /** Counts the horizontal positions, the first at {@code left}, that lie before {@code edge}. */
  private int positionsBefore(int edge, long left) {
    return left >= edge ? 0 : (int) Math.min(outputWidth, (edge - left - 1) / window.strideX() + 1);
  }
}
