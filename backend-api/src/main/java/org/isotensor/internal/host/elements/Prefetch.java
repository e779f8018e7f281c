package org.isotensor.internal.host.elements;

/**
 * Brings a tile into the cache before passes that would each wait for it. The processor's own
 * prefetcher follows several pages at once, but starts anew on each, so this walks four together.
 */
public final class Prefetch {
  /** The number of floats that one call fetches. */
  public static final int TILE = 4096;

  private static final int PAGE = 1024;
  private static final int LINE = 16;

  private Prefetch() {}

  /** Fetches from two arrays. The caller must store the result, or the JIT drops the loads. */
  public static float tile(float[] x, int xStart, float[] y, int yStart) {
    int bits = 0;
    for (int line = 0; line < PAGE; line += LINE) {
      for (int i = line; i < TILE; i += PAGE) {
        bits |= Float.floatToRawIntBits(x[xStart + i]) | Float.floatToRawIntBits(y[yStart + i]);
      }
    }
    return bits;
  }
}
