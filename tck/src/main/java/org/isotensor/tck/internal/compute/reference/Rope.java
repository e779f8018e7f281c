package org.isotensor.tck.internal.compute.reference;

import java.util.function.IntToDoubleFunction;

/** Rotary positions, with the bound of rule 17.7. */
public final class Rope {
  private Rope() {}

  /** Returns the frequency of each pair that a base gives. */
  public static IntToDoubleFunction frequencies(double base, int size) {
    return pair -> StrictMath.pow(base, -2.0 * pair / size);
  }

  public static Expected of(
      Dense x, IntToDoubleFunction frequency, long offset, boolean interleaved) {
    int size = x.dim(-1);
    int half = size / 2;
    return Expected.within(
        x.dtype(),
        x.dims(),
        i -> {
          int column = i % size;
          int pair = interleaved ? column / 2 : column % half;
          boolean isFirst = interleaved ? column % 2 == 0 : column < half;
          double own = x.real(i);
          double other = x.real(i + (isFirst ? 1 : -1) * (interleaved ? 1 : half));
          double angle = (double) (offset + i / size % x.dim(-2)) * frequency.applyAsDouble(pair);
          Total sum = new Total();
          sum.addProduct(own, StrictMath.cos(angle));
          sum.addProduct(isFirst ? -other : other, StrictMath.sin(angle));
          return sum.within(20 * Rounding.unit(x.dtype()));
        });
  }
}
