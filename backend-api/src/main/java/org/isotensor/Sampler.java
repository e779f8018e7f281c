package org.isotensor;

/** Where a backend's uniform, normal and Bernoulli values come from. */
public enum Sampler {
  /** The shared stream, which has the same bits on every engine. The default. */
  SHARED,
  /**
   * The engine's own generator: the same distributions, bounds and repeatability, but other values
   * on each engine, and no {@link Region} smaller than the whole. An engine without one does not
   * open.
   */
  ENGINE
}
