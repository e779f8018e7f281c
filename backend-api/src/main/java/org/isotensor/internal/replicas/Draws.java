package org.isotensor.internal.replicas;

import org.isotensor.SeedSequence;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;

/** A position in the sequence of seeds that a root gives. */
public final class Draws implements SeedSequence {
  private static final String DOMAIN = "isotensor.draw";

  private Seed root;
  private Seed draws;
  private long position;

  public Draws(Seed root) {
    this.root = root;
    this.draws = root.fold(DOMAIN);
  }

  @Override
  public synchronized Seed root() {
    return root;
  }

  @Override
  public synchronized long position() {
    return position;
  }

  @Override
  public synchronized Seed next() {
    return draws.fold(position++);
  }

  @Override
  public synchronized void reset(Seed root, long position) {
    Checks.notNull("reset", "root", root);
    Checks.atLeast("reset", "position", position, 0);
    this.root = root;
    this.draws = root.fold(DOMAIN);
    this.position = position;
  }
}
