package org.isotensor.tck.internal.random;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Elements;

/** A call that chooses {@code count} of {@code length} entries in each of some rows. */
record ChoiceSample(Kind kind, int rows, int length, int count) {
  enum Kind {
    CATEGORICAL,
    WITH_REPLACEMENT,
    WITHOUT_REPLACEMENT
  }

  /** Returns few and many rows, entries and choices, within the host's tiles and across them. */
  static List<ChoiceSample> all() {
    return Arrays.stream(Kind.values())
        .flatMap(
            kind ->
                List.of(
                    new ChoiceSample(kind, 1, 1, 1),
                    new ChoiceSample(kind, 1300, 7, 3),
                    new ChoiceSample(kind, 2, 9000, 20),
                    new ChoiceSample(kind, 3, 30, kind == Kind.WITHOUT_REPLACEMENT ? 20 : 3000))
                    .stream())
        .toList();
  }

  String operation() {
    return kind == Kind.CATEGORICAL ? "categorical" : "choice";
  }

  Shape shape() {
    return Shape.of(rows, count);
  }

  /** Returns a row in which every third entry cannot be chosen. It is exact in every dtype. */
  double[] row(int number) {
    boolean logits = kind == Kind.CATEGORICAL;
    return IntStream.range(0, length)
        .mapToDouble(
            j -> {
              int level = (7 * j + 3 * number) % 11;
              if (length > 1 && (j + number) % 3 == 0) {
                return logits ? Double.NEGATIVE_INFINITY : 0;
              }
              return logits ? 1000 + level * 0.5 : 1 + level * level;
            })
        .toArray();
  }

  Tensor upload(Backend k, DType dtype) {
    double[] all =
        IntStream.range(0, rows).mapToObj(this::row).flatMapToDouble(Arrays::stream).toArray();
    return Elements.of(dtype, all).upload(k, Shape.of(rows, length));
  }

  Tensor draw(Tensor given, Seed seed) {
    return kind == Kind.CATEGORICAL
        ? given.backend().categorical(given, count, seed)
        : given.backend().choice(given, count, replacement(), seed);
  }

  Tensor draw(Tensor given, Seed seed, Region region) {
    return kind == Kind.CATEGORICAL
        ? given.backend().categorical(given, shape(), seed, region)
        : given.backend().choice(given, shape(), replacement(), seed, region);
  }

  long[] byReference(DType dtype, Seed seed) {
    ReferenceChoices reference = new ReferenceChoices(seed);
    return IntStream.range(0, rows)
        .mapToObj(
            number -> {
              double[] weights =
                  kind == Kind.CATEGORICAL
                      ? ReferenceChoices.weightsOfLogits(row(number), Precision.of(dtype))
                      : ReferenceChoices.weightsOf(row(number));
              return kind == Kind.WITHOUT_REPLACEMENT
                  ? reference.withoutReplacement(weights, number, count)
                  : reference.withReplacement(weights, (long) number * count, count);
            })
        .flatMapToLong(Arrays::stream)
        .toArray();
  }

  boolean takes(DType dtype) {
    return kind != Kind.CATEGORICAL || dtype.isFloat();
  }

  /** Names a known answer. Only logits are computed in their own dtype. */
  String label(DType dtype) {
    String label = kind + " " + rows + " x " + count + " of " + length;
    return kind == Kind.CATEGORICAL ? label + " " + dtype : label;
  }

  private Replacement replacement() {
    return kind == Kind.WITHOUT_REPLACEMENT ? Replacement.WITHOUT : Replacement.WITH;
  }
}
