package org.isotensor;

import java.util.List;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;

/**
 * The random tensors of a {@link Backend}. They have the same bits on every engine. Indices are
 * {@code INT64}, or {@code INT32} on an engine without it.
 */
public sealed interface BackendSampling permits Backend {
  /**
   * Returns {@code FLOAT32} values uniform from {@code min}, inclusive, to {@code max}, exclusive.
   */
  default Tensor randomUniform(Shape shape, double min, double max, Seed seed) {
    return random(Distribution.uniform(min, max), shape, DType.FLOAT32, seed);
  }

  /** As {@link #randomUniform(Shape, double, double, Seed)}, with the next of {@link #seeds}. */
  default Tensor randomUniform(Shape shape, double min, double max) {
    return random(Distribution.uniform(min, max), shape, DType.FLOAT32);
  }

  /** Returns {@code FLOAT32} values from a normal distribution. */
  default Tensor randomNormal(Shape shape, double mean, double stddev, Seed seed) {
    return random(Distribution.normal(mean, stddev), shape, DType.FLOAT32, seed);
  }

  /** As {@link #randomNormal(Shape, double, double, Seed)}, with the next of {@link #seeds}. */
  default Tensor randomNormal(Shape shape, double mean, double stddev) {
    return random(Distribution.normal(mean, stddev), shape, DType.FLOAT32);
  }

  /** Returns {@code FLOAT32} values that are 1 with probability {@code p}, else 0. */
  default Tensor randomBernoulli(Shape shape, double p, Seed seed) {
    return random(Distribution.bernoulli(p), shape, DType.FLOAT32, seed);
  }

  /** As {@link #randomBernoulli(Shape, double, Seed)}, with the next of {@link #seeds}. */
  default Tensor randomBernoulli(Shape shape, double p) {
    return random(Distribution.bernoulli(p), shape, DType.FLOAT32);
  }

  /**
   * Returns random values. Element {@code i}, in row-major order, depends only on the distribution,
   * the dtype, the seed and {@code i}.
   */
  Tensor random(Distribution distribution, Shape shape, DType dtype, Seed seed);

  /** As {@link #random(Distribution, Shape, DType, Seed)}, with the next of {@link #seeds}. */
  Tensor random(Distribution distribution, Shape shape, DType dtype);

  /**
   * Returns just one block of the random tensor of {@code shape}, in time and memory that follow
   * the block.
   */
  Tensor random(Distribution distribution, Shape shape, DType dtype, Seed seed, Region region);

  /**
   * Returns random values whose parameters are tensors that broadcast to {@code shape}. An element
   * is the one that its parameters would give as numbers. Locations and scales get gradients.
   *
   * @param parameters of the result's dtype; for Bernoulli values and counts, of any dtype but bool
   */
  Tensor random(Family family, List<Tensor> parameters, Shape shape, DType dtype, Seed seed);

  /** As {@link #random(Family, List, Shape, DType, Seed)}, with the next of {@link #seeds}. */
  Tensor random(Family family, List<Tensor> parameters, Shape shape, DType dtype);

  /**
   * Returns just one block of the random tensor of {@code shape}. The parameters are those of the
   * block, and broadcast to its shape; Dirichlet's cover the whole of the last axis.
   */
  Tensor random(
      Family family, List<Tensor> parameters, Shape shape, DType dtype, Seed seed, Region region);

  /**
   * Draws {@code count} indices into the last axis of {@code logits}, independently and with the
   * probabilities of its softmax. A logit of minus infinity is never drawn.
   *
   * @param logits floats of the shape {@code [..., classes]}, with a finite one in each row
   * @return the shape {@code [..., count]}
   */
  Tensor categorical(Tensor logits, int count, Seed seed);

  /** As {@link #categorical(Tensor, int, Seed)}, with the next of {@link #seeds}. */
  Tensor categorical(Tensor logits, int count);

  /**
   * Returns just one block of the indices of {@code shape}, which is {@code [..., count]}. The
   * logits are the rows of the block.
   */
  Tensor categorical(Tensor logits, Shape shape, Seed seed, Region region);

  /**
   * Draws {@code count} indices into the last axis of {@code weights}, one after another and in
   * proportion to the weights. A weight of 0 is never drawn.
   *
   * @param weights finite numbers, 0 or more, of the shape {@code [..., entries]}. Each row needs a
   *     positive one, and without replacement {@code count} of them
   * @return the shape {@code [..., count]}
   */
  Tensor choice(Tensor weights, int count, Replacement replacement, Seed seed);

  /** As {@link #choice(Tensor, int, Replacement, Seed)}, with the next of {@link #seeds}. */
  Tensor choice(Tensor weights, int count, Replacement replacement);

  /**
   * Returns just one block of the indices of {@code shape}, which is {@code [..., count]}. The
   * weights are the rows of the block.
   */
  Tensor choice(Tensor weights, Shape shape, Replacement replacement, Seed seed, Region region);

  /** Returns the indices 0 to {@code n - 1} in random order. */
  Tensor permutation(int n, Seed seed);

  /** As {@link #permutation(int, Seed)}, with the next of {@link #seeds}. */
  Tensor permutation(int n);

  /**
   * Returns {@code x} with the entries of an axis in the order of {@link #permutation(int, Seed)},
   * so that one seed shuffles several tensors alike. Gradients pass through it.
   */
  Tensor shuffle(Tensor x, int axis, Seed seed);

  /** As {@link #shuffle(Tensor, int, Seed)}, with the next of {@link #seeds}. */
  Tensor shuffle(Tensor x, int axis);

  /** Returns the sequence that random calls without a seed draw from. */
  SeedSequence seeds();
}
