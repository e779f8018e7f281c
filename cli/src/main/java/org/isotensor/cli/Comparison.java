package org.isotensor.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.BackendProvider;

/** What {@code compare} found. Every row has one result for each of {@code engines}, in order. */
record Comparison(
    List<BackendProvider> engines,
    Shape shape,
    Seed seed,
    List<Created> created,
    List<Computed> computed,
    List<Trained> trained) {
  private static final String TRAINING = "training";

  record Created(Creation op, List<Summary> results) {
    boolean agrees() {
      return results.stream().distinct().count() == 1;
    }
  }

  /** A result is empty if the engine does not hold a dtype that the operation needs. */
  record Computed(Computation op, List<Optional<Deviation>> results) {
    boolean agrees() {
      return results.stream().flatMap(Optional::stream).allMatch(Deviation::withinBound);
    }
  }

  /** The training run on one engine, with reproducible mode off and on. */
  record Trained(Training.Result off, Training.Result on) {}

  static Comparison run(List<BackendProvider> engines, Shape shape, Seed seed, Progress progress) {
    List<Created> created =
        Stream.of(Creation.values()).map(op -> new Created(op, new ArrayList<>())).toList();
    List<Computed> computed =
        Computations.of(seed).stream().map(op -> new Computed(op, new ArrayList<>())).toList();
    List<Trained> trained = new ArrayList<>();
    for (BackendProvider engine : engines) {
      progress.show("starting " + engine.name());
      try (Backend k = Backends.open(engine, BackendOptions.defaults())) {
        for (Created row : created) {
          progress.show(engine.name() + ": " + row.op());
          row.results()
              .add(attempt(engine, row.op().toString(), () -> row.op().run(k, shape, seed)));
        }
        for (Computed row : computed) {
          progress.update(engine.name() + ": " + row.op().name());
          row.results().add(attempt(engine, row.op().name(), () -> row.op().measure(k)));
        }
      }
      progress.show(engine.name() + ": " + TRAINING);
      trained.add(
          attempt(
              engine,
              TRAINING,
              () ->
                  new Trained(
                      Training.run(engine, /* reproducible= */ false),
                      Training.run(engine, /* reproducible= */ true))));
    }
    return new Comparison(engines, shape, seed, created, computed, trained);
  }

  private static <T> T attempt(BackendProvider engine, String op, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw new IllegalStateException(
          op + " failed on " + engine.name() + ": " + Main.describe(e), e);
    }
  }

  List<String> engineNames() {
    return engines.stream().map(BackendProvider::name).toList();
  }

  /** Returns whether every run in reproducible mode has the known digest. */
  boolean trainingAgrees() {
    return trained.stream().map(Trained::on).allMatch(Training.Result::isKnown);
  }

  /** Returns the names of the operations on which the engines do not agree. */
  List<String> differences() {
    List<String> names = new ArrayList<>();
    created.stream().filter(row -> !row.agrees()).forEach(row -> names.add(row.op().toString()));
    computed.stream().filter(row -> !row.agrees()).forEach(row -> names.add(row.op().name()));
    if (!trainingAgrees()) {
      names.add(TRAINING);
    }
    return names;
  }
}
