package org.isotensor.internal.generator;

import java.nio.Buffer;
import org.isotensor.DType;
import org.isotensor.random.Distribution;

/**
 * Turns a tile's words into values of one distribution and dtype. It holds one thread's scratch.
 */
interface Sampler {
  /**
   * Returns a buffer, the same each time, whose array begins with the elements of all the blocks in
   * order. The blocks' words are lost.
   */
  Buffer sample(Blocks blocks);

  /** Returns a sampler for tiles of up to {@code capacity} blocks. */
  static Sampler of(Distribution distribution, DType dtype, int capacity) {
    boolean single = dtype == DType.FLOAT32;
    if (distribution instanceof Distribution.Uniform uniform) {
      return single ? new Uniform32(uniform, capacity) : new Uniform64(uniform, capacity);
    }
    if (distribution instanceof Distribution.Normal normal) {
      return single ? NormalRace.sampler(normal, capacity) : new Normal64(normal, capacity);
    }
    if (distribution instanceof Distribution.TruncatedNormal normal) {
      return single && CentralTruncatedNormal.covers(normal)
          ? new CentralTruncatedNormal(normal, capacity)
          : new GeneralTruncatedNormal(normal, dtype, capacity);
    }
    if (distribution instanceof Distribution.Bernoulli bernoulli) {
      return new BernoulliSampler(bernoulli, dtype, capacity);
    }
    return new IntegerSampler((Distribution.Integers) distribution, dtype, capacity);
  }

  /** Returns 1, 2 or 4. */
  static int elementsPerBlock(Distribution distribution, DType dtype) {
    if (distribution instanceof Distribution.Integers integers) {
      return 4 / IntegerSampler.wordsPerElement(integers);
    }
    return dtype == DType.FLOAT32 || distribution instanceof Distribution.Bernoulli ? 4 : 2;
  }
}
