package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/** The pixels of images {@code [N, C, ...]} that each element of a result is made from. */
public final class Stencil {
  /** What one position reads, along one axis or in a whole plane. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  public record Reading(int[] pixels, double[] weights, double divisor) {
    static Reading evenly(int[] pixels, double divisor) {
      double[] ones = new double[pixels.length];
      Arrays.fill(ones, 1);
      return new Reading(pixels, ones, divisor);
    }

    /** Pairs each pixel of this reading with each of one along a further axis of this length. */
    Reading across(Reading next, int length) {
      int count = next.pixels.length;
      int[] all = new int[pixels.length * count];
      double[] products = new double[all.length];
      for (int i = 0; i < all.length; i++) {
        all[i] = pixels[i / count] * length + next.pixels[i % count];
        products[i] = weights[i / count] * next.weights[i % count];
      }
      return new Reading(all, products, divisor * next.divisor);
    }
  }

  private final int[] dims;
  private final int[] resultDims;
  private final List<List<Reading>> axes;

  /** Takes a reading for each position of each spatial axis. */
  Stencil(int[] dims, List<List<Reading>> axes) {
    this.dims = dims;
    this.axes = axes;
    this.resultDims = dims.clone();
    for (int a = 0; a < axes.size(); a++) {
      resultDims[2 + a] = axes.get(a).size();
    }
  }

  public int[] resultDims() {
    return resultDims.clone();
  }

  /** Returns what each position of a spatial axis reads. */
  public List<Reading> along(int spatialAxis) {
    return axes.get(spatialAxis);
  }

  /** Returns the flat indices of the pixels that tie for an element of {@link #maximum}. */
  public int[] tiedAt(Dense x, int flat) {
    return tied(x, at(flat)).pixels;
  }

  /** Copies the one pixel that each position reads. */
  public Expected copy(Dense x) {
    return Expected.copy(Dense.ofCells(x.dtype(), resultDims, i -> x.cell(at(i).pixels[0])));
  }

  public Expected maximum(Dense x) {
    return Expected.equal(Dense.ofReals(x.dtype(), resultDims, i -> largest(x, at(i))));
  }

  public Expected mean(Dense x) {
    DType dtype = x.dtype();
    return sum(
        x, n -> Math.min(Rounding.roundings(dtype, n + 4.0), Rounding.sumTolerance(dtype, n)));
  }

  public Expected blend(Dense x) {
    return sum(x, n -> Rounding.roundings(x.dtype(), 12)).orAnyNonFinite();
  }

  /** Returns the gradient of all but {@link #maximum}, with so many roundings beyond its sum's. */
  public Expected gradient(Dense upstream, int roundings) {
    return spread(upstream, null, roundings);
  }

  public Expected gradientOfMaximum(Dense x, Dense upstream, int roundings) {
    return spread(upstream, x, roundings);
  }

  private Expected sum(Dense x, IntToDoubleFunction tolerance) {
    return Expected.within(
        x.dtype(),
        resultDims,
        i -> {
          Reading reading = at(i);
          Total total = new Total();
          for (int j = 0; j < reading.pixels.length; j++) {
            total.add(reading.weights[j] * x.real(reading.pixels[j]));
          }
          double bound = tolerance.applyAsDouble(total.terms()) * total.magnitude();
          return new Estimate(total.value() / reading.divisor, bound / reading.divisor);
        });
  }

  private Expected spread(Dense upstream, @Nullable Dense guide, int roundings) {
    Total[] totals = new Total[Dims.size(dims)];
    Arrays.setAll(totals, i -> new Total());
    for (int i = 0; i < upstream.size(); i++) {
      Reading reading = guide == null ? at(i) : tied(guide, at(i));
      for (int j = 0; j < reading.pixels.length; j++) {
        totals[reading.pixels[j]].add(reading.weights[j] * upstream.real(i) / reading.divisor);
      }
    }
    DType dtype = upstream.dtype();
    return Expected.within(
        dtype,
        dims,
        i -> totals[i].within(Rounding.roundings(dtype, (double) totals[i].terms() + roundings)));
  }

  private static Reading tied(Dense x, Reading window) {
    double largest = largest(x, window);
    int[] tied =
        Arrays.stream(window.pixels)
            .filter(i -> Double.isNaN(largest) ? Double.isNaN(x.real(i)) : x.real(i) == largest)
            .toArray();
    return Reading.evenly(tied, tied.length);
  }

  private static double largest(Dense x, Reading window) {
    double largest = Double.NEGATIVE_INFINITY;
    for (int pixel : window.pixels) {
      largest = Math.max(largest, x.real(pixel));
    }
    return largest;
  }

  /** Returns what an element of the result reads, with flat indices into the images. */
  private Reading at(int flat) {
    int[] index = Dims.unravel(flat, resultDims);
    Reading reading = Reading.evenly(Dims.of(index[0] * dims[1] + index[1]), 1);
    for (int a = 0; a < axes.size(); a++) {
      reading = reading.across(axes.get(a).get(index[2 + a]), dims[2 + a]);
    }
    return reading;
  }
}
