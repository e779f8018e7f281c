package org.isotensor.weights;

/** Immutable settings for {@link Weights#open(Path, ReadOptions)}. */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS = new ReadOptions(256L << 20);

  private final long maxExpandedBytes;

  private ReadOptions(long maxExpandedBytes) {
    this.maxExpandedBytes = maxExpandedBytes;
  }

  /** Returns the options that {@link Weights#open(Path)} uses. */
  public static ReadOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Returns the size above which a tensor loads only if the file stores at least a hundredth of it;
   * 256 MiB by default. It bounds compressed arrays, repeated values and ranges.
   */
  public long maxExpandedBytes() {
    return maxExpandedBytes;
  }

  /** Returns these options with another {@link #maxExpandedBytes}. */
  public ReadOptions withMaxExpandedBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException(
          "withMaxExpandedBytes: bytes is " + bytes + ", expected 0 or more");
    }
    return new ReadOptions(bytes);
  }
}
