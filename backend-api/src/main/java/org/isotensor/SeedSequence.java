package org.isotensor;

import org.isotensor.random.Seed;

/**
 * The seeds of a backend's random calls that are given none. Draw number {@code n} uses {@code
 * root.fold("isotensor.draw").fold(n)}, so the root and the position replay or resume a run. Safe
 * to share between threads.
 */
public interface SeedSequence {
  /** Returns the root: {@link BackendOptions#seed}, or else a seed from entropy. */
  Seed root();

  /**
   * Returns the number of the next draw, 0 at first. A call that is refused for its arguments, or
   * for the limit on live bytes, draws nothing.
   */
  long position();

  /** Returns the next draw's seed, and advances the position. */
  Seed next();

  /** Continues from this root and this position, which must not be negative. */
  void reset(Seed root, long position);
}
