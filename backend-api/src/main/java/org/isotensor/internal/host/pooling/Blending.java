package org.isotensor.internal.host.pooling;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.internal.host.elements.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Average pooling and interpolation, and their adjoints, in double precision. Their weights are a
 * product of one for each axis, so they take the axes one after another.
 */
public final class Blending {
  private final Planes planes;
  private final List<Pass> passes = new ArrayList<>();

  /** One for each position of a plane, or null if nothing is averaged. */
  private final double @Nullable [] divisors;

  public Blending(Planes planes) {
    this.planes = planes;
    List<Taps> axes = planes.axes;
    int[] lengths = axes.stream().mapToInt(axis -> axis.pixels).toArray();
    // Shrinking comes first, so that nothing is larger than both the images and the result. The
    // last axis is the costly one, and has the fewest rows in between.
    for (int i = 0; i < axes.size(); i++) {
      if (axes.get(i).positions <= axes.get(i).pixels && !axes.get(i).isIdentity()) {
        addPass(i, lengths);
      }
    }
    for (int i = axes.size() - 1; i >= 0; i--) {
      if (axes.get(i).positions > axes.get(i).pixels) {
        addPass(i, lengths);
      }
    }
    this.divisors = axes.stream().anyMatch(axis -> axis.divisors != null) ? divisors(axes) : null;
  }

  public void gather(Elements images, Elements result) {
    planes.forEachTile(
        tile -> {
          double[] values = tile.readWidened(images, planes.pixels);
          for (Pass pass : passes) {
            double[] sums = tile.doubles(pass.outer() * pass.taps().positions * pass.inner());
            pass.gather(tile.planes, values, sums);
            values = sums;
          }
          divide(tile, values);
          tile.write(values, result.widened(), planes.positions);
        });
  }

  /** The adjoint of {@link #gather}. */
  public void spread(Elements upstream, Elements images) {
    planes.forEachTile(
        tile -> {
          double[] values = tile.readWidened(upstream, planes.positions);
          divide(tile, values);
          for (int i = passes.size() - 1; i >= 0; i--) {
            Pass pass = passes.get(i);
            double[] sums = tile.doubles(pass.outer() * pass.taps().pixels * pass.inner());
            pass.spread(tile.planes, values, sums);
            values = sums;
          }
          tile.write(values, images.widened(), planes.pixels);
        });
  }

  private void addPass(int axis, int[] lengths) {
    Taps taps = planes.axes.get(axis);
    passes.add(
        new Pass(taps, product(lengths, 0, axis), product(lengths, axis + 1, lengths.length)));
    lengths[axis] = taps.positions;
  }

  private static int product(int[] lengths, int start, int end) {
    return IntStream.range(start, end).map(i -> lengths[i]).reduce(1, (a, b) -> a * b);
  }

  private static double[] divisors(List<Taps> axes) {
    double[] products = {1};
    for (Taps axis : axes) {
      double[] longer = new double[products.length * axis.positions];
      for (int i = 0; i < products.length; i++) {
        for (int p = 0; p < axis.positions; p++) {
          longer[i * axis.positions + p] = products[i] * axis.divisor(p);
        }
      }
      products = longer;
    }
    return products;
  }

  private void divide(Tile tile, double[] values) {
    double[] by = divisors;
    if (by == null) {
      return;
    }
    for (int i = 0, p = 0; i < tile.planes * by.length; i++) {
      values[i] /= by[p];
      p = p + 1 == by.length ? 0 : p + 1;
    }
  }
}
