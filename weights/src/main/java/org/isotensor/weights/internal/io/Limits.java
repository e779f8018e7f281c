package org.isotensor.weights.internal.io;

/** The fixed limits on what a file may declare. docs/weights.md states them. */
public final class Limits {
  /** A safetensors header or shard index; the safetensors library has the same limit. */
  public static final int JSON_BYTES = 100_000_000;

  /** A binary or text graph, without external data; protobuf's own limit. */
  public static final int GRAPH_BYTES = Integer.MAX_VALUE - 8;

  public static final int NPY_HEADER_BYTES = 65_535;
  public static final int NESTING = 64;
  public static final long ELEMENTS = Integer.MAX_VALUE;

  /** Strings go on the heap, so they have a lower limit than numbers. */
  public static final int STRINGS = 1 << 24;

  /** Any tensor may be this many times the size of what the file stores for it. */
  public static final int EXPANSION_RATIO = 100;

  private Limits() {}

  public static void check(String what, long value, long limit) throws FormatException {
    if (value < 0 || value > limit) {
      throw new FormatException(
          what + " is " + Long.toUnsignedString(value) + ", above the limit of " + limit);
    }
  }
}
