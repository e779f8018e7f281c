package org.isotensor;

/** Attention, for a {@link Tensor} of queries, and rotary positions. */
public sealed interface TensorAttention permits Tensor {
  /** As {@link #attention(Tensor, Tensor, AttentionOptions)}, with every key visible. */
  default Tensor attention(Tensor keys, Tensor values) {
    return attention(keys, values, AttentionOptions.defaults());
  }

  /**
   * Returns {@code softmax(scale * queries @ keys^T + mask) @ values} for each head of these float
   * queries, which are {@code [..., heads, length, size]} or one head of {@code [length, size]}.
   *
   * <p>Memory is linear in the lengths, for the gradients too. A hidden key has no effect, whatever
   * it holds, and a query that sees no key gives zeros.
   *
   * @param keys {@code [..., keyHeads, keyLength, size]}. If there are fewer key heads, each serves
   *     {@code heads / keyHeads} consecutive heads of the queries
   * @param values {@code [..., keyHeads, keyLength, valueSize]}
   * @return {@code [..., heads, length, valueSize]}, stored so that swapping the heads with the
   *     length copies nothing
   */
  Tensor attention(Tensor keys, Tensor values, AttentionOptions options);

  /**
   * Applies rotary positions to floats of shape {@code [..., length, size]}, with an even size.
   * Pair {@code i} of the row at position {@code p} turns by the angle {@code p * frequency[i]}:
   * {@code (a, b)} becomes {@code (a cos - b sin, b cos + a sin)}. Angles are computed in float64.
   */
  Tensor rope(RopeOptions options);
}
