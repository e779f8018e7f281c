package org.isotensor.internal.facade;

import java.security.SecureRandom;
import java.util.function.Supplier;
import org.isotensor.SeedSequence;
import org.isotensor.internal.autodiff.Surroundings;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Seed;

/** The seeds of a backend's unseeded draws. */
final class CoreSeedSequence implements SeedSequence {
  private static final String DOMAIN = "isotensor.draw";

  private final Supplier<Surroundings> surroundings;
  private Seed root;
  private Seed draws;
  private long position;

  CoreSeedSequence(Seed root, Supplier<Surroundings> surroundings) {
    this.surroundings = surroundings;
    this.root = root;
    this.draws = root.fold(DOMAIN);
  }

  static Seed entropy() {
    SecureRandom random = new SecureRandom();
    return Seed.of(random.nextLong(), random.nextLong());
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
  public Seed next() {
    return surroundings.get().draw(this::advance);
  }

  private synchronized Seed advance() {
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
