package org.isotensor.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Replacement;
import org.jspecify.annotations.Nullable;

/** The draws that the samplers' benchmarks time. Each makes or reads 2^20 float32 values. */
public enum SamplerWork {
  EXPONENTIAL(Distribution.exponential(1)),
  GUMBEL(Distribution.gumbel(0, 1)),
  LAPLACE(Distribution.laplace(0, 1)),
  LOGISTIC(Distribution.logistic(0, 1)),
  CAUCHY(Distribution.cauchy(0, 1)),
  LOG_NORMAL(Distribution.logNormal(0, 1)),
  GAMMA(Distribution.gamma(2.5, 1)),
  SMALL_GAMMA(Distribution.gamma(0.5, 1)),
  BETA(Distribution.beta(2, 3)),
  DIRICHLET(Distribution.dirichlet(2)),
  CHI_SQUARED(Distribution.chiSquared(5)),
  STUDENT_T(Distribution.studentT(5)),
  POISSON(Distribution.poisson(4)),
  LARGE_POISSON(Distribution.poisson(1e6)),
  BINOMIAL(Distribution.binomial(100, 0.3)),
  GEOMETRIC(Distribution.geometric(0.2)),
  RARE_GEOMETRIC(Distribution.geometric(0.001)),
  MANY_RATES("poisson, each with its own rate below 100"),
  CATEGORICAL("categorical, 1 from each of 32 rows"),
  CHOICE("choice among 1,000 weights"),
  DISTINCT_CHOICE("choice of 1,000 without replacement"),
  SHUFFLE("shuffle");

  static final int SIZE = 1 << 20;

  /** The entries of a Dirichlet row. */
  static final int PARTS = 8;

  static final int ROWS = 32;
  static final int FEW = 1000;

  @SuppressWarnings("ImmutableEnumChecker") // Distributions are records of numbers.
  private final @Nullable Distribution distribution;

  private final String description;

  SamplerWork(Distribution distribution) {
    this.distribution = distribution;
    this.description = distribution.toString().replace(".0,", ",").replace(".0)", ")");
  }

  SamplerWork(String description) {
    this.distribution = null;
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** Returns a parameter of the distribution. */
  double parameter(int index) {
    return distribution instanceof Distribution.Parametric parametric
        ? parametric.parameters().get(index)
        : Double.NaN;
  }

  /** Returns the tensor that the draw reads: rates, logits, weights or what it shuffles. */
  Sample input() {
    long[] dims =
        switch (this) {
          case CATEGORICAL -> new long[] {ROWS, SIZE / ROWS};
          case CHOICE -> new long[] {FEW};
          default -> new long[] {SIZE};
        };
    Sample sample = Sample.of(new SplittableRandom(1), dims);
    float[] values = sample.values();
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.abs(values[i]) * (this == MANY_RATES ? 100 : 10);
    }
    return sample;
  }

  /** Returns the draw on a backend. It has no seed, so it also pays for deriving one. */
  Runnable on(Backend k) {
    Distribution numbers = distribution;
    if (numbers != null) {
      return () -> k.random(numbers, Shape.of(SIZE / PARTS, PARTS), DType.FLOAT32).close();
    }
    Sample input = input();
    Tensor x = k.tensor(input.values(), Shape.of(input.dims()));
    Supplier<Tensor> draw =
        switch (this) {
          case MANY_RATES -> () -> k.random(Family.POISSON, List.of(x), x.shape(), DType.FLOAT32);
          case CATEGORICAL -> () -> k.categorical(x, 1);
          case CHOICE -> () -> k.choice(x, SIZE, Replacement.WITH);
          case DISTINCT_CHOICE -> () -> k.choice(x, FEW, Replacement.WITHOUT);
          default -> () -> k.shuffle(x, 0);
        };
    return () -> draw.get().close();
  }
}
