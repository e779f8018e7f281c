package org.isotensor.tck.internal.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.tck.internal.arithmetic.ConvolutionRecipes.floats;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.ConvolutionOptions;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.CrossEntropyOptions.Reduction;
import org.isotensor.DType;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.spi.Norm.Kind;
import org.isotensor.tck.EagerEngine;
import org.isotensor.tck.Harness;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Holds the host kernels to the layers' written arithmetic on random shapes and options, which the
 * kit has no time for. {@code -Dsweep.cases=2000} draws more.
 */
class LayerSweepTest {
  private static final int CASES = Integer.getInteger("sweep.cases", 20);

  private final Random random = new Random(1);

  @Test
  void normalizations() {
    sweep(
        label -> {
          Kind kind = any(Kind.values());
          int groups = kind == Kind.GROUP ? size(4) : 1;
          int[] dims = {size(80), groups * size(6), size(5000)};
          dims[0] = Math.min(dims[0], 1 + 40_000 / dims[1] / dims[2]);
          double centre = any(0.0, 0.0, 2.0, 28.0, 1000.0);
          return NormRecipes.norm(
              kind, label, groups, any(0.0, 1e-5), d -> d.between(centre - 3, centre + 3, dims));
        });
  }

  @Test
  @Tag("slow")
  void aNormalizationWithSeveralBlocksInEachSection() {
    check(
        NormRecipes.norm(Kind.LAYER, "70 blocks", 1, 1e-5, d -> d.floats(3750, 600))
            .onlyIn(DType.FLOAT32));
  }

  @Test
  void losses() {
    sweep(
        label -> {
          int[] dims = {size(20), size(600), size(6)};
          CrossEntropyOptions plain =
              CrossEntropyOptions.defaults()
                  .withSmoothing(any(0.0, 0.2))
                  .withReduction(any(Reduction.values()));
          CrossEntropyOptions options =
              any(plain, plain.withClassWeights(LossRecipes.weights(dims[1])));
          return random.nextBoolean()
              ? LossRecipes.ofLabels(label, options, d -> d.floats(dims))
              : LossRecipes.ofProbabilities(label, options, d -> d.floats(dims));
        });
  }

  @Test
  void attention() {
    sweep(
        label -> {
          int length = size(80);
          int keyLength = size(Math.min(600, 2000 / length));
          AttentionOptions plain = AttentionOptions.defaults();
          AttentionOptions options = any(plain, plain.withCausal(size(keyLength + 3) - 3L));
          int[] mask = {any(1, 2), any(1, 4), any(1, length), any(1, keyLength, keyLength)};
          int kindOfMask = random.nextInt(3);
          return AttentionRecipes.attention(
              label,
              options,
              d -> {
                List<Plain> operands = AttentionRecipes.grouped(d, length, keyLength);
                return kindOfMask == 0
                    ? operands
                    : AttentionRecipes.with(
                        operands,
                        kindOfMask == 1 ? d.booleans(mask) : AttentionRecipes.added(d, mask));
              });
        });
  }

  @Test
  void convolutions() {
    sweep(
        label -> {
          int axes = 1 + random.nextInt(3);
          int groups = any(1, 1, 2, 17);
          int channels = groups == 17 ? 1 : size(12);
          int[] taps = sizes(axes, 3);
          int[] dilation = sizes(axes, 2);
          int[] slack = sizes(axes, List.of(600, 24, 6).get(axes - 1));
          int[] images =
              IntStream.range(0, axes).map(a -> (taps[a] - 1) * dilation[a] + slack[a]).toArray();
          ConvolutionOptions options =
              ConvolutionOptions.defaults()
                  .withGroups(groups)
                  .withStride(sizes(axes, 3))
                  .withDilation(dilation)
                  .withPaddingBefore(below(sizes(axes, 4)))
                  .withPaddingAfter(below(sizes(axes, 4)));
          int filters = groups * (groups == 17 ? 1 : size(20));
          return ConvolutionRecipes.conv(
              axes,
              label,
              options,
              floats(
                  Dims.splice(images, 0, 0, size(6), groups * channels),
                  Dims.splice(taps, 0, 0, filters, channels),
                  Dims.of(filters)));
        });
  }

  @Test
  void pooling() {
    sweep(
        label -> {
          int[] window = sizes(1 + random.nextInt(3), 4);
          int[] plane = IntStream.of(window).map(side -> side - 1 + size(8)).toArray();
          int[] dims = Dims.splice(plane, 0, 0, size(3), size(3));
          PoolingOptions options =
              PoolingOptions.of(window)
                  .withStride(sizes(window.length, 4))
                  .withPaddingBefore(below(window))
                  .withPaddingAfter(below(window))
                  .withCeilMode(random.nextBoolean())
                  .withPaddingCounted(random.nextBoolean());
          return random.nextBoolean()
              ? PoolingRecipes.maxPool(label, options, d -> PoolingRecipes.ties(d, dims))
              : PoolingRecipes.avgPool(label, options, d -> d.floats(dims));
        });
  }

  @Test
  void resizing() {
    sweep(
        label -> {
          int[] dims = {size(3), size(3), size(20), size(20)};
          return PoolingRecipes.resize(
              label, size(20), size(20), any(Interpolation.values()), d -> d.floats(dims));
        });
  }

  private static void sweep(Function<String, Recipe> recipes) {
    IntStream.range(0, CASES).forEach(i -> check(recipes.apply("case " + i)));
  }

  private static void check(Recipe recipe) {
    try (Backend host =
        Backends.open(Harness.provider(EagerEngine::new), BackendOptions.defaults())) {
      for (Serving serving : recipe.servings().toList()) {
        List<Dense> expected = serving.byReference();
        List<Dense> actual = serving.on(host);
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
          assertThat(Expected.reproducible(expected.get(i)).mismatch(actual.get(i)))
              .as("%s, outcome %d of %s", serving.label(), i, expected)
              .isEmpty();
        }
      }
    }
  }

  /** Draws from 1 to {@code most}, with each order of magnitude equally likely. */
  private int size(int most) {
    return (int) StrictMath.pow(most + 1, random.nextDouble());
  }

  private int[] sizes(int count, int most) {
    return IntStream.range(0, count).map(unused -> size(most)).toArray();
  }

  private int[] below(int[] bounds) {
    return IntStream.of(bounds).map(random::nextInt).toArray();
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
