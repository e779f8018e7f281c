package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.Samples.FLOATS;
import static org.isotensor.tck.internal.arithmetic.Batched.draw;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.RopeOptions;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;

/** Checks that keys which a query does not see change none of its bits. */
final class HiddenKeyChecks {
  private static final int POSITIONS = 2;
  private static final int TEXT = 300;

  /** Sums and products change their route at 16, 64 and 256 terms. */
  private static final List<Integer> LENGTHS = List.of(1, 2, 16, 17, 64, 65, 255, 256, 257);

  /** With two heads for each key head, these make more than one block of rows. */
  private static final int QUERIES = 35;

  private enum Hiding {
    CAUSALITY,
    ADDED_MASK,
    BOOLEAN_MASK
  }

  private HiddenKeyChecks() {}

  static Stream<Check> all() {
    return Stream.concat(
        Check.each("21.5", "decoding with a cache", FLOATS, HiddenKeyChecks::decoding).stream(),
        Stream.of(Hiding.values()).flatMap(HiddenKeyChecks::appending));
  }

  private static void decoding(Context c, DType dtype) {
    Backend backend = c.openReproducible();
    try (Scope unused = backend.scope()) {
      List<Tensor> text = operands(backend, dtype, TEXT, TEXT);
      Outcomes full = decode(text, new Span(0, TEXT));
      Stream.concat(
              LENGTHS.stream().map(length -> new Span(length - 1, 1)),
              Stream.of(new Span(0, 33), new Span(61, 5), new Span(230, 70)))
          .forEach(
              step ->
                  full.map(x -> step.of(x, POSITIONS))
                      .require(
                          c.expect("attention").with(dtype).with("queries " + step),
                          decode(text, step)));
    }
  }

  /** Attends from some positions to the keys so far. */
  private static Outcomes decode(List<Tensor> text, Span step) {
    Span soFar = new Span(0, step.end());
    RopeOptions rope = RopeOptions.defaults();
    Tensor keys = soFar.of(text.get(1), POSITIONS).rope(rope);
    Tensor values = soFar.of(text.get(2), POSITIONS);
    AttentionOptions causal = AttentionOptions.defaults().withCausal(step.start());
    return Outcomes.of(
        t -> t.get(0).rope(rope.withOffset(step.start())).attention(keys, values, causal),
        List.of(step.of(text.get(0), POSITIONS)));
  }

  private static Stream<Check> appending(Hiding hiding) {
    return Check.each("21.5", "keys hidden by " + hiding, FLOATS, (c, t) -> appending(c, t, hiding))
        .stream()
        .map(check -> hiding == Hiding.BOOLEAN_MASK ? check.needs(DType.BOOL) : check);
  }

  private static void appending(Context c, DType dtype, Hiding hiding) {
    Backend backend = c.openReproducible();
    for (int visible : LENGTHS) {
      try (Scope unused = backend.scope()) {
        List<Tensor> operands = operands(backend, dtype, QUERIES, visible);
        Outcomes expected = Outcomes.of(padded(hiding, 0, 0), operands);
        for (int hidden : List.of(1, TEXT)) {
          expected.require(
              c.expect("attention").with(dtype).with(visible + " keys and " + hidden + " hidden"),
              Outcomes.of(padded(hiding, hidden, hidden == 1 ? Double.NaN : 3), operands));
        }
      }
    }
  }

  /** Returns attention with so many more keys and values, which hold the filler. */
  private static Function<List<Tensor>, Tensor> padded(Hiding hiding, int hidden, double filler) {
    long[] after = {0, 0, hidden, 0};
    return t ->
        t.get(0)
            .attention(
                t.get(1).pad(new long[4], after, filler),
                t.get(2).pad(new long[4], after, filler),
                options(hiding, t.get(1), hidden));
  }

  private static AttentionOptions options(Hiding hiding, Tensor keys, int hidden) {
    AttentionOptions options = AttentionOptions.defaults();
    long visible = keys.shape().dim(POSITIONS);
    if (hiding == Hiding.CAUSALITY) {
      return options.withCausal(visible - QUERIES);
    }
    if (hidden == 0) {
      return options;
    }
    Tensor mask =
        keys.backend()
            .constant(0, Shape.of(visible), keys.dtype())
            .pad(new long[1], new long[] {hidden}, Double.NEGATIVE_INFINITY);
    return options.withMask(hiding == Hiding.ADDED_MASK ? mask : mask.eq(0));
  }

  private static List<Tensor> operands(Backend backend, DType dtype, int queries, int keys) {
    return List.of(
        draw(backend, dtype, 0, 1, 2, queries, 8),
        draw(backend, dtype, 1, 1, 1, keys, 8),
        draw(backend, dtype, 2, 1, 1, keys, 6));
  }
}
