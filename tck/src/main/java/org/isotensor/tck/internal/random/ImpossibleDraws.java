package org.isotensor.tck.internal.random;

import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.random.Replacement.WITH;
import static org.isotensor.random.Replacement.WITHOUT;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;

/** Draws that are refused, and the seeds that calls use up. */
final class ImpossibleDraws {
  private static final String RULE = "22.6";
  private static final Shape PAIR = Shape.of(2);

  private final Context c;
  private final Backend k;

  private ImpossibleDraws(Context c) {
    this.c = c;
    this.k = c.backend();
  }

  static List<Check> all() {
    return List.of(
        Check.of(RULE, "parameters", c -> new ImpossibleDraws(c).parameters()),
        Check.of(RULE, "counts beyond int32", c -> new ImpossibleDraws(c).counts()).needs(INT32),
        Check.of(RULE, "logits and weights", c -> new ImpossibleDraws(c).rows()).needs(INT32),
        Check.of(RULE, "only a call that succeeds draws a seed", ImpossibleDraws::seeds)
            .needs(INT32));
  }

  private void parameters() {
    for (Family family : Family.values()) {
      for (float bad : new float[] {NaN, POSITIVE_INFINITY}) {
        List<Family.Parameter> parameters = family.parameters();
        for (Family.Parameter wrong : parameters) {
          List<Tensor> given =
              parameters.stream().map(each -> of(1, each.equals(wrong) ? bad : 1)).toList();
          refused(family, given, "element 1 of " + wrong.name() + " is " + bad);
        }
      }
    }
    refused(Family.NORMAL, List.of(of(0, 0), of(1, -1)), "element 1 of stddev is -1");
    refused(Family.UNIFORM, List.of(of(0, 2), of(1, 1)), "element 1 of max - min is -1");
    refused(Family.UNIFORM, List.of(of(-3e38f), of(3e38f)), "finite in float32");
    refused(Family.GAMMA, List.of(of(0, 1), of(1)), "element 0 of shape is 0");
    refused(Family.BERNOULLI, List.of(of(1.5f)), "p is 1.5");
    refused(Family.BINOMIAL, List.of(of(2.5f), of(0.5f)), "a whole number");
    refused(Family.GEOMETRIC, List.of(of(0)), "p is 0");
    refused(Family.BETA, List.of(of(1)), "the number of parameters is 1");
    refused(Family.POISSON, List.of(of(1, 2, 3)), "broadcasts to [2]");
    refused("gumbel", () -> k.random(Distribution.gumbel(1e39, 1), PAIR, FLOAT32), "location");
    refused("dirichlet", () -> k.random(Distribution.dirichlet(1, 2, 3), PAIR, FLOAT32), "[3]");
    refused("dirichlet", () -> k.random(Distribution.dirichlet(1), Shape.of(), FLOAT32), "axis");
    refused("shuffle", () -> k.shuffle(of(1, 2), 1), "axis is 1");
  }

  private void counts() {
    refused("poisson", () -> k.random(Distribution.poisson(3e9), PAIR, INT32), "for int32");
    refused("binomial", () -> k.random(Distribution.binomial(1L << 31, 0), PAIR, INT32), "trials");
    refused("geometric", () -> k.random(Distribution.geometric(1e-9), PAIR, INT32), "for int32");
    refused("gamma", () -> k.random(Distribution.gamma(1, 1), PAIR, INT32), "a float dtype");
    refused(Family.EXPONENTIAL, List.of(k.constant(1, PAIR, INT32)), "use cast");
  }

  private void rows() {
    refused("categorical", () -> k.categorical(of(0, NaN), 1), "element 1 of logits is NaN");
    refused("categorical", () -> k.categorical(of(POSITIVE_INFINITY), 1), "is Infinity");
    Tensor masked = of(0, 1, NEGATIVE_INFINITY, NEGATIVE_INFINITY).reshape(2, 2);
    refused("categorical", () -> k.categorical(masked, 1), "finite logits in row 1 is 0");
    refused("categorical", () -> k.categorical(of(), 1), "1 or more entries");
    refused("categorical", () -> k.categorical(of(1), -1), "count is -1");
    refused("categorical", () -> k.categorical(k.constant(1, PAIR, INT32), 1), "a float dtype");
    refused("choice", () -> k.choice(of(1, -1), 1, WITH), "element 1 of weights is -1");
    refused("choice", () -> k.choice(of(0, 0), 1, WITH), "positive weights in row 0 is 0");
    refused("choice", () -> k.choice(of(1, 0, 1), 3, WITHOUT), "is 2, expected 3 or more");
  }

  private static void seeds(Context c) {
    Backend k = c.open(options -> options.withMaxBytes(1 << 12));
    Tensor x = k.range(1, 51, 1, FLOAT32);
    Shape shape = x.shape();
    List<Supplier<Tensor>> calls =
        List.of(
            () -> k.random(Distribution.gamma(2, 1), shape, FLOAT32),
            () -> k.random(Family.POISSON, List.of(x), shape, FLOAT32),
            () -> k.categorical(x, 50),
            () -> k.choice(x, 50, WITHOUT),
            () -> k.shuffle(x, 0));
    try (Tensor unused = k.constant(0, Shape.of(950))) {
      calls.forEach(
          call -> c.expect("a draw").refused(MemoryLimitException.class, () -> call.get().close()));
    }
    List<Seed> seeds = Stream.generate(k.seeds()::next).limit(calls.size()).toList();
    c.expect("seeds").equal("position", calls.size(), k.seeds().position());
    List<Tensor> seeded =
        List.of(
            k.random(Distribution.gamma(2, 1), shape, FLOAT32, seeds.get(0)),
            k.random(Family.POISSON, List.of(x), shape, FLOAT32, seeds.get(1)),
            k.categorical(x, 50, seeds.get(2)),
            k.choice(x, 50, WITHOUT, seeds.get(3)),
            k.shuffle(x, 0, seeds.get(4)));
    k.seeds().reset(k.seeds().root(), 0);
    for (int i = 0; i < calls.size(); i++) {
      c.expect("draw " + i + " without a seed")
          .tensor(Elements.of(seeded.get(i)), shape, calls.get(i).get());
    }
  }

  private Tensor of(float... values) {
    return k.tensor(values, Shape.of(values.length));
  }

  private void refused(Family family, List<Tensor> parameters, String words) {
    refused(family.toString(), () -> k.random(family, parameters, PAIR, FLOAT32), words);
  }

  private void refused(String operation, Runnable call, String words) {
    c.expect(operation).refused(IllegalArgumentException.class, call, operation + ": ", words);
    c.expect(operation).equal("seeds drawn", 0, k.seeds().position());
  }
}
