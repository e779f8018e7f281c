package org.isotensor;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which elements {@link Tensor#rope} pairs, and how far it turns them: {@code
 * RopeOptions.defaults().withBase(500_000).withOffset(position)}. It is immutable.
 */
public final class RopeOptions {
  private static final RopeOptions DEFAULTS = new RopeOptions(10_000, null, false, 0);

  private final double base;
  private final double @Nullable [] frequencies;
  private final boolean interleaved;
  private final long offset;

  private RopeOptions(
      double base, double @Nullable [] frequencies, boolean interleaved, long offset) {
    this.base = base;
    this.frequencies = frequencies;
    this.interleaved = interleaved;
    this.offset = offset;
  }

  /**
   * Returns options with the base 10,000 and positions from 0, which pair the first half of a row
   * with the second.
   */
  public static RopeOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Returns these options with the frequency {@code base^(-2i / size)} for pair {@code i}.
   *
   * @param base finite and positive
   */
  public RopeOptions withBase(double base) {
    if (!Double.isFinite(base) || base <= 0) {
      throw new IllegalArgumentException(
          "rope: base is " + base + ", expected a finite number above 0");
    }
    return new RopeOptions(base, null, interleaved, offset);
  }

  /**
   * Returns these options with a frequency for each pair, in place of those of a base.
   *
   * @param frequencies finite, in radians per position
   */
  public RopeOptions withFrequencies(double... frequencies) {
    double[] copy = Objects.requireNonNull(frequencies, "rope: frequencies is null").clone();
    for (double frequency : copy) {
      if (!Double.isFinite(frequency)) {
        throw new IllegalArgumentException(
            "rope: a frequency is " + frequency + ", expected a finite number");
      }
    }
    return new RopeOptions(base, copy, interleaved, offset);
  }

  /**
   * Returns these options with pair {@code i} made of the elements {@code 2i} and {@code 2i + 1},
   * or if false, of {@code i} and {@code i + size / 2}.
   */
  public RopeOptions withInterleaved(boolean interleaved) {
    return new RopeOptions(base, frequencies, interleaved, offset);
  }

  /** Returns these options with this position for the first row. It may be negative. */
  public RopeOptions withOffset(long offset) {
    return new RopeOptions(base, frequencies, interleaved, offset);
  }

  /**
   * Returns a new array of the frequency of each pair, for rows of this size.
   *
   * @throws IllegalArgumentException if the size is odd, or does not match the given frequencies
   */
  public double[] frequencies(int size) {
    if (size < 0 || size % 2 != 0 || (frequencies != null && frequencies.length != size / 2)) {
      throw new IllegalArgumentException(
          "rope: the size of a row is %d, expected %s"
              .formatted(
                  size,
                  frequencies == null
                      ? "an even number"
                      : 2L * frequencies.length + ", two for each frequency"));
    }
    if (frequencies != null) {
      return frequencies.clone();
    }
    double[] powers = new double[size / 2];
    Arrays.setAll(powers, i -> StrictMath.pow(base, -2.0 * i / size));
    return powers;
  }

  /** Returns whether each pair is two neighbours. */
  public boolean isInterleaved() {
    return interleaved;
  }

  /** Returns the position of the first row. */
  public long offset() {
    return offset;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RopeOptions that
        && (frequencies != null || base == that.base)
        && Arrays.equals(frequencies, that.frequencies)
        && interleaved == that.interleaved
        && offset == that.offset;
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        frequencies == null ? Double.hashCode(base) : Arrays.hashCode(frequencies),
        interleaved,
        offset);
  }

  @Override
  public String toString() {
    return "RopeOptions.defaults()"
        + (frequencies == null
            ? ".withBase(" + base + ")"
            : ".withFrequencies(" + Arrays.toString(frequencies) + ")")
        + (interleaved ? ".withInterleaved(true)" : "")
        + (offset == 0 ? "" : ".withOffset(" + offset + ")");
  }
}
