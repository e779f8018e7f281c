package org.isotensor.internal.generator;

import org.isotensor.random.Distribution;

/** Ones and zeros in float32, whose bits need no conversion. */
final class Bernoulli32 extends Float32Decoder {
  private final Distribution.Bernoulli bernoulli;

  Bernoulli32(Distribution.Bernoulli bernoulli, int capacity) {
    super(capacity);
    this.bernoulli = bernoulli;
  }

  @Override
  void decodeInto(Blocks blocks, float[] values, int at) {
    BernoulliDecoder.compare(blocks, bernoulli, Blocks.ONE_BITS);
    blocks.interleave(values, at);
  }
}
