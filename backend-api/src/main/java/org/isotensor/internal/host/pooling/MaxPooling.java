package org.isotensor.internal.host.pooling;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;

/**
 * Max pooling and its derivatives, for any window and in double precision. The pixels that tie for
 * a window's maximum are chosen; so are its NaNs, since then that is the maximum.
 */
public final class MaxPooling {
  /** Work on the window at one position of a tile. */
  @FunctionalInterface
  private interface Visitor {
    void visit(Box window, int position);
  }

  private final Planes planes;
  private final Taps layers;
  private final Taps rows;
  private final Taps columns;

  public MaxPooling(Planes planes) {
    List<Taps> axes = planes.axes;
    this.planes = planes;
    this.layers = axes.size() == 3 ? axes.get(0) : Taps.identity(1);
    this.rows = axes.get(axes.size() - 2);
    this.columns = axes.get(axes.size() - 1);
  }

  public void maxima(Elements images, Elements pooled) {
    if (isSmall(images.dtype())) {
      new SmallMaxPooling(planes).maxima(images, pooled);
      return;
    }
    planes.forEachTile(
        tile -> {
          double[] to = tile.doubles(planes.positions);
          slide(tile, images, (window, position) -> to[position] = window.largest);
          tile.write(to, pooled.widened(), planes.positions);
        });
  }

  /** Shares each window's value equally among the pixels that {@code guide} chooses. */
  public void spread(Elements pooled, Elements guide, Elements images) {
    if (isSmall(guide.dtype())) {
      new SmallMaxPooling(planes).spread(pooled, guide, images);
      return;
    }
    planes.forEachTile(
        tile -> {
          double[] from = tile.readWidened(pooled, planes.positions);
          double[] to = tile.zeros(planes.pixels);
          slide(tile, guide, (window, position) -> window.share(from[position], to));
          tile.write(to, images.widened(), planes.pixels);
        });
  }

  /** The adjoint of {@link #spread}: averages the pixels that {@code guide} chooses. */
  public void gather(Elements images, Elements guide, Elements pooled) {
    planes.forEachTile(
        tile -> {
          double[] from = tile.readWidened(images, planes.pixels);
          double[] to = tile.doubles(planes.positions);
          slide(tile, guide, (window, position) -> to[position] = window.mean(from));
          tile.write(to, pooled.widened(), planes.positions);
        });
  }

  private boolean isSmall(DType dtype) {
    return dtype == DType.FLOAT32 && SmallMaxPooling.takes(planes);
  }

  private void slide(Tile tile, Elements guide, Visitor visitor) {
    Box window = new Box(tile.readWidened(guide, planes.pixels));
    int position = 0;
    for (int plane = 0; plane < tile.planes; plane++) {
      for (int z = 0; z < layers.positions; z++) {
        for (int y = 0; y < rows.positions; y++) {
          window.moveToRow(plane, z, y);
          for (int x = 0; x < columns.positions; x++) {
            window.moveToColumn(x);
            visitor.visit(window, position++);
          }
        }
      }
    }
  }

  /** The window at its present position on the guide. */
  private final class Box {
    private final double[] guide;
    private final int[] rowStarts = new int[layers.widest() * rows.widest()];
    private final int[] chosen = new int[rowStarts.length * columns.widest()];
    private int rowCount;
    private int left;
    private int right;
    double largest;

    Box(double[] guide) {
      this.guide = guide;
    }

    void moveToRow(int plane, int z, int y) {
      rowCount = 0;
      for (int layer = layers.first[z]; layer < layers.end[z]; layer++) {
        for (int row = rows.first[y]; row < rows.end[y]; row++) {
          rowStarts[rowCount++] =
              plane * planes.pixels + (layer * rows.pixels + row) * columns.pixels;
        }
      }
    }

    void moveToColumn(int x) {
      left = columns.first[x];
      right = columns.end[x];
      double best = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < rowCount; row++) {
        for (int i = rowStarts[row] + left; i < rowStarts[row] + right; i++) {
          best = Math.max(best, guide[i]);
        }
      }
      largest = best;
    }

    void share(double value, double[] to) {
      int count = choose();
      for (int i = 0; i < count; i++) {
        to[chosen[i]] += value / count;
      }
    }

    double mean(double[] from) {
      int count = choose();
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum += from[chosen[i]];
      }
      return sum / count;
    }

    private int choose() {
      int count = 0;
      for (int row = 0; row < rowCount; row++) {
        for (int i = rowStarts[row] + left; i < rowStarts[row] + right; i++) {
          chosen[count] = i;
          count += guide[i] == largest || Double.isNaN(guide[i]) ? 1 : 0;
        }
      }
      return count;
    }
  }
}
