package org.isotensor;

/**
 * Which entries {@link Tensor#pad(long[], long[], PadMode)} copies. Each is NumPy's mode of that
 * name, and is shown for {@code 1 2 3} with two more on either side. More may be added.
 */
public enum PadMode {
  /** Mirrors the axis at its first and last entries, which are not repeated: 3 2 1 2 3 2 1. */
  REFLECT,

  /** Repeats the first and the last entry: 1 1 1 2 3 3 3. PyTorch calls this replicate. */
  EDGE,

  /** Goes on from the other end: 2 3 1 2 3 1 2. PyTorch calls this circular. */
  WRAP
}
