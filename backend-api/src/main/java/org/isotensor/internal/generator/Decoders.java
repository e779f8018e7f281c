package org.isotensor.internal.generator;

import static org.isotensor.internal.generator.StreamDTypes.isSingle;

import org.isotensor.DType;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.random.Distribution;

/** Chooses the decoder of a distribution and dtype. */
final class Decoders {
  private Decoders() {}

  /** Returns a decoder for tiles of up to {@code capacity} blocks. */
  static WordDecoder of(Distribution distribution, DType dtype, int capacity) {
    if (distribution instanceof Distribution.Uniform uniform) {
      return isSingle(dtype) ? new Uniform32(uniform, capacity) : new Uniform64(uniform, capacity);
    }
    if (distribution instanceof Distribution.Normal normal) {
      return isSingle(dtype) ? normal32(normal, capacity) : new Normal64(normal, capacity);
    }
    if (distribution instanceof Distribution.TruncatedNormal normal) {
      return isSingle(dtype) && CentralTruncatedNormal.covers(normal)
          ? new CentralTruncatedNormal(normal, capacity)
          : new GeneralTruncatedNormal(normal, dtype, capacity);
    }
    if (distribution instanceof Distribution.Bernoulli bernoulli) {
      return dtype == DType.FLOAT32
          ? new Bernoulli32(bernoulli, capacity)
          : new BernoulliDecoder(bernoulli, dtype, capacity);
    }
    return new IntegerDecoder((Distribution.Integers) distribution, dtype, capacity);
  }

  /** Returns 1, 2 or 4. */
  static int elementsPerBlock(Distribution distribution, DType dtype) {
    if (distribution instanceof Distribution.Integers integers) {
      return 4 / IntegerDecoder.wordsPerElement(integers);
    }
    return distribution instanceof Distribution.Bernoulli || isSingle(dtype) ? 4 : 2;
  }

  /** The two have the same bits. Vectors pay only for whole tiles. */
  private static WordDecoder normal32(Distribution.Normal normal, int capacity) {
    return capacity == Blocks.PER_TILE && Simd.IS_USABLE && VectorNormal32.hasWideVectors()
        ? new VectorNormal32(normal, capacity)
        : new Normal32(normal, capacity);
  }
}
