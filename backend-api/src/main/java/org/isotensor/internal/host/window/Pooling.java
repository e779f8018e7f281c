package org.isotensor.internal.host.window;

import java.util.Arrays;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.jspecify.annotations.Nullable;

/**
 * Pools images one channel at a time, in double precision. A window is cut to the image, so its
 * padding takes no part and costs nothing.
 *
 * <p>Both kinds of pooling are an average of chosen pixels: all of a window, or those at which some
 * guiding images have the window's maximum. So {@link #average} and its adjoint {@link #spread} are
 * each other's derivative.
 */
public final class Pooling {
  /** Work on the window at one position, whose pixels {@link Channel} has just found. */
  @FunctionalInterface
  private interface Visitor {
    void visit(Channel channel, int position);
  }

  private final Window window;
  private final int height;
  private final int width;
  private final int outputHeight;
  private final int outputWidth;

  public Pooling(Shape images, Window window) {
    this.window = window;
    this.height = (int) images.dim(2);
    this.width = (int) images.dim(3);
    this.outputHeight = (int) window.outputHeight(height);
    this.outputWidth = (int) window.outputWidth(width);
  }

  public void maximum(Workers workers, Elements images, Elements pooled) {
    run(
        workers,
        images,
        null,
        pooled,
        pixels(),
        (c, position) -> c.to[position] = c.largest(c.from));
  }

  /** Averages each window's pixels: those where {@code guide} is largest, or without one, all. */
  public void average(Workers workers, Elements images, @Nullable Elements guide, Elements pooled) {
    run(workers, images, guide, pooled, pixels(), (c, position) -> c.to[position] = c.average());
  }

  /** Shares each pooled value equally among the pixels that {@link #average} takes. */
  public void spread(Workers workers, Elements pooled, @Nullable Elements guide, Elements images) {
    run(workers, pooled, guide, images, positions(), (c, position) -> c.spread(c.from[position]));
  }

  private int pixels() {
    return height * width;
  }

  private int positions() {
    return outputHeight * outputWidth;
  }

  private void run(
      Workers workers,
      Elements source,
      @Nullable Elements guide,
      Elements target,
      int sourceSize,
      Visitor visitor) {
    int channels = source.size() / sourceSize;
    long visits =
        (long) Math.min(height, window.height()) * Math.min(width, window.width()) * positions();
    workers.forEach(
        channels,
        Elements.grain(Math.max(visits, pixels())),
        (first, end) -> {
          Channel c =
              new Channel(sourceSize, guide == null ? 0 : pixels(), target.size() / channels);
          for (int channel = (int) first; channel < end; channel++) {
            source.widened().read(channel * sourceSize, c.from, 0, sourceSize);
            if (guide != null) {
              guide.widened().read(channel * pixels(), c.guide, 0, pixels());
            }
            Arrays.fill(c.to, 0);
            c.slide(visitor);
            target.widened().write(channel * c.to.length, c.to, 0, c.to.length);
          }
        });
  }

  /** One thread's copy of a channel, and the window's place on it. */
  private final class Channel {
    final double[] from;
    final double[] guide;
    final double[] to;

    // The window's first pixel, the start of the row below its last, and its length along a row.
    private int start;
    private int end;
    private int run;

    Channel(int sourceSize, int guideSize, int targetSize) {
      this.from = new double[sourceSize];
      this.guide = new double[guideSize];
      this.to = new double[targetSize];
    }

    void slide(Visitor visitor) {
      for (int y = 0; y < outputHeight; y++) {
        long top = (long) y * window.strideY() - window.paddingY();
        int firstRow = (int) Math.max(top, 0) * width;
        end = (int) Math.min(top + window.height(), height) * width;
        for (int x = 0; x < outputWidth; x++) {
          long left = (long) x * window.strideX() - window.paddingX();
          int column = (int) Math.max(left, 0);
          start = firstRow + column;
          run = (int) Math.min(left + window.width(), width) - column;
          visitor.visit(this, y * outputWidth + x);
        }
      }
    }

    double largest(double[] pixels) {
      double largest = Double.NEGATIVE_INFINITY;
      for (int row = start; row < end; row += width) {
        for (int i = row; i < row + run; i++) {
          largest = Math.max(largest, pixels[i]);
        }
      }
      return largest;
    }

    double average() {
      double best = best();
      double sum = 0;
      int count = 0;
      for (int row = start; row < end; row += width) {
        for (int i = row; i < row + run; i++) {
          if (isChosen(i, best)) {
            sum += from[i];
            count++;
          }
        }
      }
      return sum / count;
    }

    void spread(double value) {
      double best = best();
      int count = 0;
      for (int row = start; row < end; row += width) {
        for (int i = row; i < row + run; i++) {
          count += isChosen(i, best) ? 1 : 0;
        }
      }
      double share = value / count;
      for (int row = start; row < end; row += width) {
        for (int i = row; i < row + run; i++) {
          to[i] += isChosen(i, best) ? share : 0;
        }
      }
    }

    private double best() {
      return guide.length == 0 ? 0 : largest(guide);
    }

    /** If a window has a NaN, that is its maximum, and equals nothing. */
    private boolean isChosen(int pixel, double best) {
      return guide.length == 0 || guide[pixel] == best || Double.isNaN(guide[pixel]);
    }
  }
}
