package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Immutable settings for {@link Weights#open(Path, ReadOptions)}. */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS = new ReadOptions(256L << 20, List.of(), false);

  private final long maxExpandedBytes;
  final List<Path> trustedFolders;
  final boolean narrowDTypes;

  private ReadOptions(long maxExpandedBytes, List<Path> trustedFolders, boolean narrowDTypes) {
    this.maxExpandedBytes = maxExpandedBytes;
    this.trustedFolders = trustedFolders;
    this.narrowDTypes = narrowDTypes;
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
    return new ReadOptions(bytes, trustedFolders, narrowDTypes);
  }

  /**
   * Returns these options with one more folder into which, or below which, a model's shards and
   * external data may lead by symbolic links. The model's own folder and its Hugging Face cache are
   * always trusted. A model can make {@link Weights#load} read any file that such a link reaches,
   * so name a folder that holds only model data.
   */
  public ReadOptions withTrustedFolder(Path folder) {
    requireNonNull(folder, "withTrustedFolder: folder is null");
    return new ReadOptions(
        maxExpandedBytes,
        Stream.concat(trustedFolders.stream(), Stream.of(folder)).toList(),
        narrowDTypes);
  }

  /**
   * Returns these options with float16, bfloat16, int8 and uint8 tensors loading as they are
   * stored, bit for bit, or else widened, which is the default. A stored type that is no dtype,
   * such as int16 or a float8, widens either way.
   */
  public ReadOptions withNarrowDTypes(boolean asStored) {
    return new ReadOptions(maxExpandedBytes, trustedFolders, asStored);
  }
}
