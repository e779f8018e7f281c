package org.isotensor.spi;

/**
 * How {@link NormalizationKernels#normalize} divides {@code [n, channels, plane]} into sets, each
 * of which it normalizes on its own.
 *
 * @param groups the number of sets that the channels are cut into, which divides them
 * @param epsilon is added to each variance; it is finite, and not negative
 */
public record Norm(Kind kind, int groups, double epsilon) {
  /** The normalizations. There will be no more, so an engine may switch over them. */
  public enum Kind {
    /** A set for each of the n rows. There is one group, and the plane is 1. */
    LAYER,
    /** As {@link #LAYER}, with 0 standing for each mean. */
    RMS,
    /** A set for each of the n entries and each group of neighbouring channels, in that order. */
    GROUP,
    /** A set for each channel, across all n entries. There are as many groups as channels. */
    BATCH
  }

  /**
   * What {@link NormalizationKernels#normalize} found, in the engine or on the host. Both are
   * vectors with an element for each set.
   *
   * @param inverseDeviations {@code 1 / sqrt(variance + epsilon)}
   * @param <H> the engine's type of handle
   */
  public record Statistics<H>(Operand<H> means, Operand<H> inverseDeviations) {}

  /** Returns the number of sets in a tensor of {@code n} entries. */
  public long sets(long n) {
    return kind == Kind.BATCH ? groups : n * groups;
  }
}
