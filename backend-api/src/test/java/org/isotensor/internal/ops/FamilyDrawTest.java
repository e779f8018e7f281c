package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;
import org.isotensor.spi.EngineSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FamilyDrawTest extends CoreTestBase {
  private static final Seed SEED = Seed.of(5);
  private static final Shape SHAPE = Shape.of(4, 3);

  /** An engine of version 1 that fails if it is asked for any random value. */
  private static final class Unaware extends TestEngine implements EngineSampler<Object> {
    Unaware() {
      super(true);
    }

    @Override
    public Object random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
      throw new AssertionError(distribution);
    }

    @Override
    public Optional<EngineSampler<Object>> sampler() {
      return Optional.of(this);
    }

    @Override
    public Object uniform(DType dtype, Shape shape, Seed seed) {
      throw new AssertionError("uniform");
    }

    @Override
    public Object normal(DType dtype, Shape shape, Seed seed) {
      throw new AssertionError("normal");
    }
  }

  @ParameterizedTest
  @EnumSource
  void noEngineIsAskedToDraw(Sampler sampler) {
    try (Backend unaware = new Unaware().open(BackendOptions.defaults().withSampler(sampler))) {
      for (Family family : Family.values()) {
        assertThat(gradient(unaware, family)).isEqualTo(gradient(k, family));
      }
      Distribution gamma = Distribution.gamma(2, 1);
      assertThat(unaware.random(gamma, SHAPE, FLOAT32, SEED).toFloatArray())
          .isEqualTo(k.random(gamma, SHAPE, FLOAT32, SEED).toFloatArray());
    }
  }

  private static double gradient(Backend k, Family family) {
    Tensor one = k.constant(1, Shape.of(), FLOAT64);
    try (Tape tape = k.tape()) {
      tape.watch(one);
      List<Tensor> parameters = Collections.nCopies(family.parameters().size(), one);
      return tape.gradient(k.random(family, parameters, SHAPE, FLOAT64, SEED).sum(), one)
          .toDouble();
    }
  }

  @Test
  void aTapeKeepsNoNoiseAndARecomputedDrawHasTheSameGradient() {
    Tensor scale = vector(1, 2, 3);
    List<Tensor> parameters = List.of(vector(0), scale);
    try (Tape tape = watching(scale)) {
      long before = k.liveBytes();
      Tensor y = k.random(Family.GUMBEL, parameters, SHAPE, FLOAT64);
      assertThat(k.liveBytes() - before).isEqualTo(SHAPE.size() * Double.BYTES);

      k.seeds().reset(k.seeds().root(), 0);
      Tensor again =
          k.recompute(parameters, given -> k.random(Family.GUMBEL, given, SHAPE, FLOAT64));
      assertValues(tape.gradient(again.sum(), scale), y.sum(0).div(scale).toDoubleArray());
    }
  }

  @Test
  void partOfADirichletRowNeedsAllItsConcentrations() {
    Region columns = Region.of(new long[] {1, 1}, new long[] {3, 2});
    List<Tensor> all = List.of(vector(1, 2, 3));
    Tensor whole = k.random(Family.DIRICHLET, all, SHAPE, FLOAT64, SEED);

    assertThat(k.random(Family.DIRICHLET, all, SHAPE, FLOAT64, SEED, columns).toDoubleArray())
        .isEqualTo(whole.slice(0, 1, 4).slice(1, 1, 3).toDoubleArray());
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> k.random(Family.DIRICHLET, List.of(vector(2, 3)), SHAPE, FLOAT64, SEED, columns))
        .withMessageContaining("broadcasts to [3, 3]");
  }

  @Test
  void noCountIsMinusZero() {
    List<Tensor> parameters = List.of(vector(-0.0), vector(1));

    assertThat(k.random(Family.BINOMIAL, parameters, Shape.of(1), FLOAT64, SEED).toDoubleArray())
        .isEqualTo(new double[] {0});
  }

  @Test
  void noRowsOfAnyLengthGiveNoChoices() {
    Tensor logits = k.constant(1, Shape.of(0, 1L << 40));

    assertThat(k.categorical(logits, 2, SEED).shape()).isEqualTo(Shape.of(0, 2));
  }

  @Test
  void initializersTakeCountsInAnyDTypeOfNumbers() {
    Initializer counts = Initializers.random(Distribution.poisson(3));

    assertThat(counts.create(k, SHAPE, DType.INT32, SEED).toDoubleArray())
        .isEqualTo(k.random(Distribution.poisson(3), SHAPE, FLOAT32, SEED).toDoubleArray());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> counts.create(k, SHAPE, DType.BOOL, SEED))
        .withMessageContaining("a float or integer dtype");
  }
}
