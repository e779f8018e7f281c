package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.Samples.FLOATS;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Runs every recipe in reproducible mode, against the scalar reference and the known answers. */
public final class ArithmeticChecks {
  private ArithmeticChecks() {}

  /** Returns them all. */
  public static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    for (Book book : Book.values()) {
      if (book != Book.NARROW) {
        checks.addAll(
            each("21.2", book, "by the reference", FLOATS, ArithmeticChecks::byReference));
        checks.addAll(
            each("21.3", book, "by their known answers", FLOATS, c -> byKnownAnswers(c, book)));
      }
      checks.addAll(
          each(
              "27.8",
              book,
              "by the reference and known answers",
              NARROW_FLOATS,
              c -> byReference(c).andThen(byKnownAnswers(c, book))));
    }
    return checks;
  }

  private static List<Check> each(
      String rule,
      Book book,
      String how,
      List<DType> dtypes,
      Function<Context, BiConsumer<Serving, List<Dense>>> judge) {
    return Check.each(
        rule,
        book + " operations " + how,
        dtypes,
        (c, dtype) -> serve(c, book, dtype, judge.apply(c)));
  }

  private static BiConsumer<Serving, List<Dense>> byReference(Context c) {
    return (serving, outcomes) -> {
      Expect expect = c.expect(serving.label());
      List<Dense> expected = serving.byReference();
      expect.equal("the number of gradients", expected.size() - 1, outcomes.size() - 1);
      for (int i = 0; i < expected.size(); i++) {
        Expected.reproducible(expected.get(i))
            .require(expect.with(i == 0 ? "result" : "gradient " + (i - 1)), outcomes.get(i));
      }
    };
  }

  private static BiConsumer<Serving, List<Dense>> byKnownAnswers(Context c, Book book) {
    Map<String, String> known = book.knownAnswers();
    return (serving, outcomes) -> {
      if (serving.isFrozen()) {
        c.expect(serving.label())
            .equal(
                "the digest in " + book.file(),
                known.get(serving.label()),
                Serving.digest(outcomes));
      }
    };
  }

  private static void serve(
      Context c, Book book, DType dtype, BiConsumer<Serving, List<Dense>> judge) {
    Backend backend = c.openReproducible();
    book.servings()
        .filter(serving -> serving.dtype() == dtype && serving.fits(backend))
        .forEach(serving -> judge.accept(serving, serving.on(backend)));
    c.expect(book + " operations").equal("live tensors", 0, backend.liveTensors());
  }
}
