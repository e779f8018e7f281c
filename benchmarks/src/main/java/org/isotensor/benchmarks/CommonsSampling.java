package org.isotensor.benchmarks;

import static org.isotensor.benchmarks.SamplerWork.PARTS;
import static org.isotensor.benchmarks.SamplerWork.SIZE;

import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.AliasMethodDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousInverseCumulativeProbabilityFunction;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.DirichletSampler;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.GeometricSampler;
import org.apache.commons.rng.sampling.distribution.InverseTransformContinuousSampler;
import org.apache.commons.rng.sampling.distribution.LogNormalSampler;
import org.apache.commons.rng.sampling.distribution.MarsagliaTsangWangDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.TSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * Commons RNG at its best: one of its fastest generators for each processor, tables that are made
 * beforehand, and an array that is used again.
 */
final class CommonsSampling {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  private final float[] out = new float[SIZE];

  /** Fills a range of the array. */
  private interface Filler {
    void fill(UniformRandomProvider generator, int from, int to);
  }

  /** Returns nothing for work that Commons RNG has no sampler for. */
  static Optional<Runnable> of(SamplerWork work) {
    return switch (work) {
      case CATEGORICAL, DISTINCT_CHOICE -> Optional.empty();
      default -> Optional.of(new CommonsSampling().draw(work));
    };
  }

  private Runnable draw(SamplerWork work) {
    float[] input = work.input().values();
    double first = work.parameter(0);
    return switch (work) {
      case EXPONENTIAL -> floats(ZigguratSampler.Exponential::of);
      case GUMBEL -> inverting(p -> -Math.log(-Math.log(p)));
      case LAPLACE -> inverting(p -> Math.copySign(Math.log(1 - Math.abs(2 * p - 1)), p - 0.5));
      case LOGISTIC -> inverting(p -> Math.log(p / (1 - p)));
      case CAUCHY -> inverting(p -> Math.tan(Math.PI * (p - 0.5)));
      case LOG_NORMAL ->
          floats(g -> LogNormalSampler.of(ZigguratSampler.NormalizedGaussian.of(g), 0, 1));
      case GAMMA, SMALL_GAMMA ->
          floats(g -> AhrensDieterMarsagliaTsangGammaSampler.of(g, first, 1));
      case CHI_SQUARED -> floats(g -> AhrensDieterMarsagliaTsangGammaSampler.of(g, first / 2, 2));
      case BETA -> floats(g -> ChengBetaSampler.of(g, first, work.parameter(1)));
      case DIRICHLET ->
          inParts((g, from, to) -> rows(DirichletSampler.symmetric(g, PARTS, first), from, to));
      case STUDENT_T -> floats(g -> TSampler.of(g, first));
      case POISSON -> counts(MarsagliaTsangWangDiscreteSampler.Poisson.of(generator(), first));
      case LARGE_POISSON -> counts(PoissonSampler.of(generator(), first));
      case BINOMIAL ->
          counts(
              MarsagliaTsangWangDiscreteSampler.Binomial.of(
                  generator(), (int) first, work.parameter(1)));
      case GEOMETRIC, RARE_GEOMETRIC -> counts(GeometricSampler.of(generator(), first));
      case MANY_RATES -> inParts((g, from, to) -> eachAtItsRate(g, input, from, to));
      case CHOICE ->
          counts(
              AliasMethodDiscreteSampler.of(
                  generator(),
                  IntStream.range(0, input.length).mapToDouble(i -> input[i]).toArray()));
      default ->
          () -> {
            System.arraycopy(input, 0, out, 0, SIZE);
            ArraySampler.shuffle(generator(), out);
          };
    };
  }

  private Runnable inverting(ContinuousInverseCumulativeProbabilityFunction quantile) {
    return floats(g -> InverseTransformContinuousSampler.of(g, quantile));
  }

  private Runnable floats(Function<UniformRandomProvider, ContinuousSampler> samplers) {
    return inParts(
        (g, from, to) -> {
          ContinuousSampler sampler = samplers.apply(g);
          for (int i = from; i < to; i++) {
            out[i] = (float) sampler.sample();
          }
        });
  }

  private Runnable counts(SharedStateDiscreteSampler tables) {
    return inParts(
        (g, from, to) -> {
          DiscreteSampler sampler = tables.withUniformRandomProvider(g);
          for (int i = from; i < to; i++) {
            out[i] = (float) sampler.sample();
          }
        });
  }

  private void rows(DirichletSampler sampler, int from, int to) {
    for (int i = from; i < to; ) {
      for (double share : sampler.sample()) {
        out[i++] = (float) share;
      }
    }
  }

  private void eachAtItsRate(UniformRandomProvider g, float[] rates, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = rates[i] == 0 ? 0 : (float) PoissonSampler.of(g, rates[i]).sample();
    }
  }

  private static Runnable inParts(Filler filler) {
    return () ->
        IntStream.range(0, THREADS)
            .parallel()
            .forEach(part -> filler.fill(generator(), start(part), start(part + 1)));
  }

  private static int start(int part) {
    return SIZE / PARTS * part / THREADS * PARTS;
  }

  /** Each thread makes its own, so that no two share a cache line. */
  private static UniformRandomProvider generator() {
    ThreadLocalRandom seeds = ThreadLocalRandom.current();
    return new XoRoShiRo128PlusPlus(seeds.nextLong(), seeds.nextLong());
  }
}
