package org.isotensor.internal.host.convolution;

import org.isotensor.DType;
import org.isotensor.internal.host.product.Workspace;

/** The arithmetic of {@link Depthwise}, for some channels at one block of positions. */
final class DepthwiseBlock {
  private final Operands operands;
  private final Range positions;
  private final Footprint footprint;
  private final int[][] indices;
  private final int taps;
  private final int count;

  /** The strip's pixels, which follow the zeros that {@link Tap#PADDING} picks. */
  private final Lanes pixels;

  private final Lanes maps;
  private final Lanes weights;

  DepthwiseBlock(Operands operands, Range channels, Range positions) {
    this.operands = operands;
    this.positions = positions;
    this.taps = operands.extents.taps();
    this.count = channels.count();
    this.footprint = operands.unfolded.footprints.of(new Range(0, taps), positions);
    this.indices = footprint.indices();
    int first = taps + positions.count() - Tap.PADDING;
    Object[] arrays = Workspace.vectors(DType.FLOAT32, first + footprint.length, count);
    this.weights = new Lanes(arrays, 0, channels);
    this.maps = new Lanes(arrays, taps, channels);
    this.pixels = new Lanes(arrays, first, channels);
  }

  void writeMaps() {
    weights.read(operands.kernelAsPlanes(), new Range(0, taps), 0);
    readPixels();
    for (int p = 0; p < positions.count(); p++) {
      float[] sums = maps.cleared(p);
      int t = 0;
      for (; t < taps - 2; t += 3) {
        addThree(
            weights.get(t),
            pixel(t, p),
            weights.get(t + 1),
            pixel(t + 1, p),
            weights.get(t + 2),
            pixel(t + 2, p),
            sums);
      }
      for (; t < taps; t++) {
        addOne(weights.get(t), pixel(t, p), sums);
      }
    }
    maps.write(operands.maps, positions, 0);
  }

  /** Starts with the last position, so that each pixel gets its taps in rising order. */
  void addToImages() {
    weights.read(operands.kernelAsPlanes(), new Range(0, taps), 0);
    maps.read(operands.maps, positions, 0);
    if (footprint.isWhole) {
      for (int i = 0; i < footprint.length; i++) {
        pixels.cleared(i);
      }
    } else {
      readPixels();
    }
    for (int p = positions.count() - 1; p >= 0; p--) {
      for (int t = 0; t < taps; t++) {
        if (indices[t][p] != Tap.PADDING) {
          addRounded(weights.get(t), maps.get(p), pixel(t, p));
        }
      }
    }
    footprint.forEachRun(
        operands.extents.origin(positions),
        (run, at) -> pixels.write(operands.unfolded.images, run, at));
  }

  /** Adds one chain to each total of {@code [channels, taps]}. */
  void addToKernel(float[] totals) {
    maps.read(operands.maps, positions, 0);
    readPixels();
    for (int t = 0; t < taps; t++) {
      weights.cleared(t);
    }
    int p = 0;
    for (; p < positions.count() - 2; p += 3) {
      for (int t = 0; t < taps; t++) {
        addThree(
            maps.get(p),
            pixel(t, p),
            maps.get(p + 1),
            pixel(t, p + 1),
            maps.get(p + 2),
            pixel(t, p + 2),
            weights.get(t));
      }
    }
    for (int t = 0; t < taps; t++) {
      float[] chains = weights.get(t);
      for (int rest = p; rest < positions.count(); rest++) {
        addOne(maps.get(rest), pixel(t, rest), chains);
      }
      for (int i = 0; i < count; i++) {
        totals[i * taps + t] += chains[i];
      }
    }
  }

  private void readPixels() {
    pixels.cleared(Tap.PADDING);
    footprint.forEachRun(
        operands.extents.origin(positions),
        (run, at) -> pixels.read(operands.unfolded.images, run, at));
  }

  private float[] pixel(int tap, int position) {
    return pixels.get(indices[tap][position]);
  }

  /** JDK 17 does not vectorise a larger loop. */
  private void addThree(
      float[] a0, float[] b0, float[] a1, float[] b1, float[] a2, float[] b2, float[] sums) {
    for (int i = 0; i < count; i++) {
      sums[i] = Math.fma(a2[i], b2[i], Math.fma(a1[i], b1[i], Math.fma(a0[i], b0[i], sums[i])));
    }
  }

  private void addOne(float[] a, float[] b, float[] sums) {
    for (int i = 0; i < count; i++) {
      sums[i] = Math.fma(a[i], b[i], sums[i]);
    }
  }

  /** Each product is a finished element of the matrix that is folded. */
  private void addRounded(float[] a, float[] b, float[] sums) {
    for (int i = 0; i < count; i++) {
      sums[i] += a[i] * b[i];
    }
  }
}
