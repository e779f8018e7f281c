package org.isotensor.internal.generator;

import java.nio.Buffer;
import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

/** Produces the values of the random stream, a cache-sized tile at a time. */
public final class Generator {
  /** Enough work to repay waking a thread, and little enough to keep the threads level. */
  private static final int ELEMENTS_PER_TASK = 1 << 15;

  /** Receives a region's values. Several threads call it at once, with disjoint ranges. */
  @FunctionalInterface
  public interface Sink {
    /**
     * Takes the elements that remain in {@code tile}, which is reused once the call returns.
     *
     * @param offset the row-major index, within the region, of the first of them
     * @param tile a buffer of the dtype's own kind; bytes of 0 or 1 for {@link DType#BOOL}
     */
    void write(long offset, Buffer tile);

    /** Returns the array that holds the region, if whole tiles may go there and not to write. */
    default @Nullable Object array() {
      return null;
    }
  }

  private Generator() {}

  /**
   * Refuses a distribution whose values the dtype cannot hold.
   *
   * @throws IllegalArgumentException with the reason
   */
  public static void check(Distribution distribution, DType dtype) {
    DTypeFit.check(distribution, dtype);
  }

  /**
   * Writes one region of a random tensor, in time and memory that follow the region alone. The
   * arguments must have passed {@link #check} and {@link Region#isWithin}, and the dtype must not
   * be narrow.
   */
  public static void fill(
      Distribution distribution,
      DType dtype,
      Seed seed,
      Shape whole,
      Region region,
      Workers workers,
      Sink sink) {
    long size = region.shape().size();
    if (size == 0) {
      return;
    }
    Philox philox = new Philox(seed);
    Runs runs = new Runs(whole, region);
    Tasks.forEach(
        workers,
        size,
        ELEMENTS_PER_TASK,
        () -> {
          Tiler tiler = new Tiler(distribution, dtype, runs);
          return (start, end) -> tiler.write(philox, start, end, sink, start);
        });
  }

  /** Returns the numbers from 0 to {@code n - 1} in an order of which each is equally likely. */
  public static int[] permutation(int n, Seed seed, Workers workers) {
    int[] order = new int[n];
    Arrays.setAll(order, i -> i);
    shuffle(order, n, seed, workers);
    return order;
  }

  /** Puts the first {@code n} entries of a primitive array in the order of the permutation. */
  public static void shuffle(Object entries, int n, Seed seed, Workers workers) {
    Shuffle.inPlace(entries, n, new Philox(seed), workers);
  }
}
