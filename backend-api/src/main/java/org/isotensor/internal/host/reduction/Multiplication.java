package org.isotensor.internal.host.reduction;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Products along an axis, from the first factor to the last, in double or long. The order of a sum
 * would put every other factor together, and overflow where large and small ones take turns.
 */
public final class Multiplication {
  private Multiplication() {}

  public static void totals(Lines lines, Elements x, Elements result) {
    Strip.forEach(
        lines,
        strip ->
            strip.write(
                result.widened(),
                strip.firstSlab(),
                strip.slabs(),
                walk(strip, x.widened(), null)));
  }

  public static void running(Lines lines, Elements x, Elements result) {
    Strip.forEach(lines, strip -> walk(strip, x.widened(), result.widened()));
  }

  /** Returns the product of each line, and stores those along the way if there is a place. */
  private static Object walk(Strip strip, Elements x, @Nullable Elements running) {
    DType dtype = x.dtype();
    int length = strip.axis().length();
    int width = strip.width();
    Object totals = PrimitiveArrays.allocate(dtype, strip.slabs() * width);
    PrimitiveArrays.copy(PrimitiveArrays.of(dtype, 1), 0, 0, totals, 0, strip.slabs() * width);
    int most = Math.min(Elements.TILE / width, strip.rows());
    Object tile = Scratch.take(dtype, most * width);
    for (int done = 0, rows; done < strip.rows(); done += rows) {
      rows = Math.min(most, strip.rows() - done);
      strip.read(x, strip.firstRow() + done, rows, tile);
      for (int from = 0, slab = done / length, to; from < rows; from = to, slab++) {
        to = Math.min(rows, (slab + 1) * length - done);
        for (int column = 0; column < width; column++) {
          carry(tile, from * width + column, to * width, width, totals, slab * width + column);
        }
      }
      if (running != null) {
        strip.write(running, strip.firstRow() + done, rows, tile);
      }
    }
    Scratch.give(dtype, tile);
    return totals;
  }

  /** Replaces a line's factors in a tile by running products, which go on from its total. */
  private static void carry(Object tile, int from, int to, int step, Object totals, int line) {
    if (tile instanceof double[] x && totals instanceof double[] products) {
      double product = products[line];
      for (int i = from; i < to; i += step) {
        product *= x[i];
        x[i] = product;
      }
      products[line] = product;
    } else if (tile instanceof long[] x && totals instanceof long[] products) {
      long product = products[line];
      for (int i = from; i < to; i += step) {
        product *= x[i];
        x[i] = product;
      }
      products[line] = product;
    }
  }

  /**
   * Gives each factor the product of those before it, times what those after it pass back. The
   * upstream gradient is that of either the totals or the running products.
   */
  public static void gradient(Lines lines, Elements upstream, Elements x, Elements result) {
    boolean isRunning = upstream.size() == x.size();
    Strip.forEach(
        lines,
        strip -> {
          int width = strip.width();
          int size = strip.rows() * width;
          double[] factors = (double[]) Scratch.take(DType.FLOAT64, size);
          double[] shares = (double[]) Scratch.take(DType.FLOAT64, size);
          strip.read(x.widened(), strip.firstRow(), strip.rows(), factors);
          if (isRunning) {
            strip.read(upstream.widened(), strip.firstRow(), strip.rows(), shares);
          } else {
            strip.read(upstream.widened(), strip.firstSlab(), strip.slabs(), shares);
          }
          // From the last slab on, so that none overwrites the gradient of another's totals.
          int slabSize = lines.axis().length() * width;
          for (int slab = strip.slabs() - 1; slab >= 0; slab--) {
            int end = (slab + 1) * slabSize;
            if (!isRunning) {
              System.arraycopy(shares, slab * width, shares, end - width, width);
            }
            passBack(factors, shares, end - slabSize, end, width, isRunning);
          }
          strip.write(result.widened(), strip.firstRow(), strip.rows(), shares);
          Scratch.give(DType.FLOAT64, factors);
          Scratch.give(DType.FLOAT64, shares);
        });
  }

  private static void passBack(
      double[] factors, double[] shares, int start, int end, int width, boolean isRunning) {
    for (int i = end - width - 1; i >= start; i--) {
      double passed = factors[i + width] * shares[i + width];
      shares[i] = isRunning ? shares[i] + passed : passed;
    }
    for (int i = start + width; i < end; i++) {
      shares[i] *= factors[i - width];
      factors[i] *= factors[i - width];
    }
  }
}
