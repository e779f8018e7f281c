package org.isotensor.examples.framework;

import java.util.Optional;
import org.isotensor.random.Seed;

/**
 * One run of a model.
 *
 * @param noise the seed that all of a training pass's randomness comes from; empty for inference
 */
public record Pass(Optional<Seed> noise) {
  public static final Pass INFERENCE = new Pass(Optional.empty());

  public static Pass training(Seed noise) {
    return new Pass(Optional.of(noise));
  }
}
