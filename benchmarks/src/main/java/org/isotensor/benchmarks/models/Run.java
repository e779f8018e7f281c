package org.isotensor.benchmarks.models;

/** A model that is ready to work. */
@FunctionalInterface
public interface Run {
  /** Trains for one step and returns the loss, or decodes one token and returns the logits. */
  float[] step();
}
