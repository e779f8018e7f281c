package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.random.StreamChecks.SEED;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Replacement;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Indices;
import org.isotensor.tck.internal.Samples;

/** Choices by logits and by weights, and shuffles. */
final class ChoiceChecks {
  private static final String RULE = "22.5";

  /** The chance that one of the three tests of fit rejects a perfect sampler. */
  private static final double FALSE_ALARM = 1e-6;

  private ChoiceChecks() {}

  static List<Check> all() {
    Stream<Check> choices =
        Stream.concat(
            Check.each(
                RULE,
                "choices have the reference's indices",
                List.of(FLOAT32, FLOAT64, INT32),
                ChoiceChecks::indices)
                .stream(),
            Stream.of(
                Check.of(RULE, "ordered pairs of choices fit their weights", ChoiceChecks::fit),
                Check.of(RULE, "choices of nothing", ChoiceChecks::empty)));
    return Stream.of(
            choices.map(check -> check.needs(INT32)).toList(),
            Check.each(RULE, "shuffles", Samples.ALL_DTYPES, ChoiceChecks::shuffles),
            List.of(Check.of(RULE, "the gradient of a shuffle", ChoiceChecks::shuffleGradient)))
        .flatMap(List::stream)
        .toList();
  }

  private static DType indexDType(Context c) {
    return c.backend().dtypes().contains(INT64) ? INT64 : INT32;
  }

  private static void indices(Context c, DType dtype) {
    Map<String, Fingerprint> known = Fingerprint.known();
    for (ChoiceSample sample : ChoiceSample.all()) {
      if (!sample.takes(dtype)) {
        continue;
      }
      Expect expect = c.expect(sample.operation()).with(sample.label(dtype)).with(dtype).seed(SEED);
      long[] indices = sample.byReference(dtype, SEED);
      Elements expected = Elements.ofBits(indexDType(c), indices.length, i -> indices[i]);
      Tensor given = sample.upload(c.backend(), dtype);
      expect.tensor(expected, sample.shape(), sample.draw(given, SEED));
      expect.equal(
          "statistics", known.get(sample.label(dtype)), Fingerprint.of(expected.toDoubles()));

      int row = sample.rows() / 2;
      int column = sample.count() / 3;
      int columns = (sample.count() + 1) / 2;
      Region region =
          Region.of(new long[] {row, column}, new long[] {sample.rows() - row, columns});
      expect
          .with(region)
          .tensor(
              expected.select(
                  (int) region.shape().size(),
                  i -> (row + i / columns) * sample.count() + column + i % columns),
              region.shape(),
              sample.draw(given.slice(0, row, sample.rows()), SEED, region));
    }
  }

  private static void fit(Context c) {
    Backend k = c.backend();
    double[] p = {0.125, 0, 0.5, 0.375};
    Shape shape = Shape.of(10_000, p.length);
    Tensor weights = Elements.of(FLOAT32, p).upload(k, Shape.of(p.length)).broadcastTo(shape);
    Tensor logits =
        Elements.of(FLOAT32, Arrays.stream(p).map(StrictMath::log).toArray())
            .upload(k, Shape.of(p.length))
            .broadcastTo(shape);
    requirePairs(c.expect("categorical"), p, Replacement.WITH, k.categorical(logits, 2, SEED));
    for (Replacement replacement : Replacement.values()) {
      Tensor pairs = k.choice(weights, 2, replacement, SEED.fold("weights"));
      requirePairs(c.expect("choice").with(replacement), p, replacement, pairs);
    }
  }

  private static void requirePairs(
      Expect expect, double[] p, Replacement replacement, Tensor pairs) {
    long[] indices = pairs.toLongArray();
    long[] counts = new long[p.length * p.length];
    for (int i = 0; i < indices.length; i += 2) {
      counts[(int) (indices[i] * p.length + indices[i + 1])]++;
    }
    double[] chances = new double[counts.length];
    int possible = 0;
    for (int cell = 0; cell < counts.length; cell++) {
      int a = cell / p.length;
      int b = cell % p.length;
      double chance =
          p[a] * (replacement == Replacement.WITH ? p[b] : a == b ? 0 : p[b] / (1 - p[a]));
      if (chance == 0) {
        expect.equal("choices of " + a + " and then " + b, 0, counts[cell]);
      } else {
        chances[possible] = chance;
        counts[possible++] = counts[cell];
      }
    }
    double pValue =
        ChiSquareTest.withDefaults()
            .test(Arrays.copyOf(chances, possible), Arrays.copyOf(counts, possible))
            .getPValue();
    expect.that(pValue > FALSE_ALARM, "chi-square: expected a fit, actual p = %s", pValue);
  }

  private static void empty(Context c) {
    Backend k = c.backend();
    Tensor noRows = k.constant(1, Shape.of(0, 3));
    c.expect("categorical").type(indexDType(c), Shape.of(0, 2), k.categorical(noRows, 2, SEED));
    Tensor row = k.constant(1, Shape.of(3));
    for (Replacement replacement : Replacement.values()) {
      c.expect("choice").type(indexDType(c), Shape.of(0), k.choice(row, 0, replacement, SEED));
    }
  }

  private static void shuffles(Context c, DType dtype) {
    Backend k = c.backend();
    for (Shape shape : List.of(Shape.of(50), Shape.of(4, 7, 5), Shape.of(3, 0))) {
      Elements x = Samples.counting(dtype, shape);
      for (int axis = 0; axis < shape.rank(); axis++) {
        int along = axis;
        int[] order = Reference.permutation((int) shape.dim(axis), SEED);
        Elements expected =
            x.select(
                x.size(),
                i -> {
                  long[] index = Indices.unravel(i, shape);
                  index[along] = order[(int) index[along]];
                  return (int) Indices.ravel(index, shape);
                });
        c.expect("shuffle")
            .with("axis " + axis)
            .seed(SEED)
            .tensor(expected, shape, k.shuffle(x.upload(k, shape), axis - shape.rank(), SEED));
      }
    }
  }

  private static void shuffleGradient(Context c) {
    Backend k = c.backend();
    Shape shape = Shape.of(3, 20);
    Elements values = Samples.counting(FLOAT32, shape);
    Tensor x = values.upload(k, shape);
    try (Tape tape = k.tape()) {
      tape.watch(x);
      Tensor shuffled = k.shuffle(x, 1, SEED);
      c.expect("shuffle")
          .with("gradient")
          .tensor(values, shape, tape.gradient(shuffled, x, shuffled));
    }
  }
}
