package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Runs every recipe in reproducible mode, against the scalar reference and the known answers. */
public final class ArithmeticChecks {
  private ArithmeticChecks() {}

  /** Returns them all. */
  public static List<Check> all() {
    return Stream.of(Book.values())
        .flatMap(
            book ->
                Stream.of(
                    Check.each(
                        "21.2",
                        book + " operations by the reference",
                        Samples.FLOATS,
                        (c, dtype) -> byReference(c, book, dtype)),
                    Check.each(
                        "21.3",
                        book + " operations by their known answers",
                        Samples.FLOATS,
                        (c, dtype) -> byKnownAnswers(c, book, dtype))))
        .flatMap(List::stream)
        .toList();
  }

  private static void byReference(Context c, Book book, DType dtype) {
    serve(
        c,
        book,
        dtype,
        (serving, outcomes) -> {
          Expect expect = c.expect(serving.label());
          List<Dense> expected = serving.byReference();
          expect.equal("the number of gradients", expected.size() - 1, outcomes.size() - 1);
          for (int i = 0; i < expected.size(); i++) {
            Expected.reproducible(expected.get(i))
                .require(expect.with(i == 0 ? "result" : "gradient " + (i - 1)), outcomes.get(i));
          }
        });
  }

  private static void byKnownAnswers(Context c, Book book, DType dtype) {
    Map<String, String> known = book.knownAnswers();
    serve(
        c,
        book,
        dtype,
        (serving, outcomes) ->
            c.expect(serving.label())
                .equal(
                    "the digest in " + book.file(),
                    known.get(serving.label()),
                    Serving.digest(outcomes)));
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
