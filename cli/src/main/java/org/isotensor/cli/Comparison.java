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
    List<Computed> computed) {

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

  static Comparison run(List<BackendProvider> engines, Shape shape, Seed seed, Progress progress) {
    List<Created> created =
        Stream.of(Creation.values()).map(op -> new Created(op, new ArrayList<>())).toList();
    List<Computed> computed =
        Computations.of(seed).stream().map(op -> new Computed(op, new ArrayList<>())).toList();
    for (BackendProvider engine : engines) {
      progress.show("starting " + engine.name());
      try (Backend k = Backends.open(engine, BackendOptions.defaults())) {
        for (Created row : created) {
          progress.show(engine.name() + ": " + row.op());
          row.results().add(attempt(k, row.op().toString(), () -> row.op().run(k, shape, seed)));
        }
        for (Computed row : computed) {
          progress.update(engine.name() + ": " + row.op().name());
          row.results().add(attempt(k, row.op().name(), () -> row.op().measure(k)));
        }
      }
    }
    return new Comparison(engines, shape, seed, created, computed);
  }

  private static <T> T attempt(Backend k, String op, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw new IllegalStateException(op + " failed on " + k.name() + ": " + Main.describe(e), e);
    }
  }

  /** Returns the names of the operations on which the engines do not agree. */
  List<String> differences() {
    return Stream.concat(
            created.stream().filter(row -> !row.agrees()).map(row -> row.op().toString()),
            computed.stream().filter(row -> !row.agrees()).map(row -> row.op().name()))
        .toList();
  }
}
