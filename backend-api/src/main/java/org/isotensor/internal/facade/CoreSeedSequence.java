package org.isotensor.internal.facade;

import java.security.SecureRandom;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.SeedSequence;
import org.isotensor.internal.autodiff.Surroundings;
import org.isotensor.internal.replicas.Draws;
import org.isotensor.internal.replicas.RunningReplica;
import org.isotensor.random.Seed;

/** The seeds of a backend's unseeded draws. Each replica has a sequence of its own. */
final class CoreSeedSequence implements SeedSequence {
  private final Backend backend;
  private final Supplier<Surroundings> surroundings;
  private final SeedSequence shared;

  CoreSeedSequence(Backend backend, Seed root, Supplier<Surroundings> surroundings) {
    this.backend = backend;
    this.surroundings = surroundings;
    this.shared = new Draws(root);
  }

  static Seed entropy() {
    SecureRandom random = new SecureRandom();
    return Seed.of(random.nextLong(), random.nextLong());
  }

  @Override
  public Seed root() {
    return current().root();
  }

  @Override
  public long position() {
    return current().position();
  }

  @Override
  public Seed next() {
    return surroundings.get().draw(current()::next);
  }

  @Override
  public void reset(Seed root, long position) {
    current().reset(root, position);
  }

  private SeedSequence current() {
    RunningReplica replica = RunningReplica.on(backend);
    return replica == null ? shared : replica.draws();
  }
}
