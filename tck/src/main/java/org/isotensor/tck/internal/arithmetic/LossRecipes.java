package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.CrossEntropyOptions.Reduction.NONE;
import static org.isotensor.CrossEntropyOptions.Reduction.SUM;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The recipes of cross-entropy. */
final class LossRecipes {
  private LossRecipes() {}

  static Stream<Recipe> all() {
    CrossEntropyOptions plain = CrossEntropyOptions.defaults();
    CrossEntropyOptions each = plain.withReduction(NONE);
    CrossEntropyOptions weighted = plain.withClassWeights(weights(7));
    CrossEntropyOptions smoothed = plain.withSmoothing(0.1);
    CrossEntropyOptions both = weighted.withSmoothing(0.1);
    return Stream.of(
        ofLabels("many classes", each, d -> d.floats(4, 600)),
        ofLabels("the mean of many losses", plain.withClassAxis(-1), d -> d.floats(3, 90, 5)),
        ofLabels("the sum of columns", plain.withReduction(SUM), d -> d.floats(2, 270, 3)),
        ofLabels("subnormal probabilities", each, d -> d.floats(20, 9).mul(spreadOfSubnormals(d))),
        ofLabels("special values", each, d -> d.awkward(48).reshape(16, 3)),
        ofLabels("a vector", plain.withClassAxis(0), d -> d.floats(9)),
        ofLabels("weights", weighted.withIgnoredLabel(2), d -> d.floats(20, 7)),
        ofLabels("smoothing", smoothed.withReduction(NONE), d -> d.floats(5, 300)),
        ofLabels("smoothing and weights", both.withIgnoredLabel(2), d -> d.floats(4, 7, 5)),
        ofProbabilities("probabilities", each, d -> d.floats(3, 300)),
        ofProbabilities("probabilities and subnormals", plain, d -> d.tiny(6, 7)),
        ofProbabilities("probabilities with all options", both, d -> d.floats(4, 7, 5)));
  }

  /** Every fifth label is the ignored one. */
  static Recipe ofLabels(
      String variant, CrossEntropyOptions options, Function<Draws, Plain> logits) {
    return loss(
            variant,
            options,
            d -> {
              Plain x = logits.apply(d);
              int axis = PlainLoss.classAxis(x, options);
              Plain any = d.indices(x.dim(axis), Dims.splice(x.dims(), axis, 1));
              double ignored = (double) options.ignoredLabel();
              return List.of(
                  x, Plain.of(DType.INT32, any.dims(), i -> i % 5 == 4 ? ignored : any.at(i)));
            })
        .needs(DType.INT32);
  }

  static Recipe ofProbabilities(
      String variant, CrossEntropyOptions options, Function<Draws, Plain> logits) {
    return loss(
        variant,
        options,
        d -> {
          Plain x = logits.apply(d);
          return List.of(x, d.between(0, 0.3, x.dims()));
        });
  }

  static double[] weights(int classes) {
    return IntStream.range(0, classes).mapToDouble(i -> 0.1 + i / 3.0).toArray();
  }

  private static Recipe loss(
      String variant, CrossEntropyOptions options, Function<Draws, List<Plain>> operands) {
    return Recipe.of(
            "crossEntropy",
            variant,
            operands,
            t -> t.get(0).crossEntropy(t.get(1), options),
            p -> new PlainLoss(p.get(0), p.get(1), options).result())
        .withGradients((g, p, y) -> new PlainLoss(p.get(0), p.get(1), options).gradients(g));
  }

  /** Logits that are spread so far have probabilities down to the subnormals and beyond. */
  private static double spreadOfSubnormals(Draws d) {
    return d.dtype() == DType.FLOAT32 ? 20 : 150;
  }
}
