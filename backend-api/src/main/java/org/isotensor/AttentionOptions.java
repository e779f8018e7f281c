package org.isotensor;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How {@link Tensor#attention} scores keys, and which it hides: {@code
 * AttentionOptions.defaults().withCausal().withMask(isToken)}. It is immutable.
 */
public final class AttentionOptions {
  private static final AttentionOptions DEFAULTS = new AttentionOptions(null, null, null);

  private final @Nullable Double scale;
  private final @Nullable Long causalOffset;
  private final @Nullable Tensor mask;

  private AttentionOptions(
      @Nullable Double scale, @Nullable Long causalOffset, @Nullable Tensor mask) {
    this.scale = scale;
    this.causalOffset = causalOffset;
    this.mask = mask;
  }

  /** Returns options with the scale {@code 1 / sqrt(size)}, which hide no key. */
  public static AttentionOptions defaults() {
    return DEFAULTS;
  }

  /** Returns these options with a finite factor for the products of queries and keys. */
  public AttentionOptions withScale(double scale) {
    if (!Double.isFinite(scale)) {
      throw new IllegalArgumentException(
          "attention: scale is " + scale + ", expected a finite number");
    }
    return new AttentionOptions(scale, causalOffset, mask);
  }

  /** Returns these options with query {@code i} seeing only the keys up to {@code i}. */
  public AttentionOptions withCausal() {
    return withCausal(0);
  }

  /**
   * Returns these options with query {@code i} seeing only the keys up to {@code i + offset}.
   *
   * @param offset with a cache, the number of keys that come before the first query's own
   */
  public AttentionOptions withCausal(long offset) {
    return new AttentionOptions(scale, offset, mask);
  }

  /**
   * Returns these options with a mask, which applies besides causality. The caller keeps it, and
   * must have it open at each call.
   *
   * @param mask broadcasts to {@code [..., heads, length, keyLength]}. If it is {@code BOOL}, false
   *     hides a key. If it has the queries' dtype, it is added to the scaled products and has a
   *     gradient, and -inf hides a key
   */
  public AttentionOptions withMask(Tensor mask) {
    return new AttentionOptions(
        scale, causalOffset, Objects.requireNonNull(mask, "attention: mask is null"));
  }

  /** Returns the scale; if empty, it is {@code 1 / sqrt(size)}. */
  public OptionalDouble scale() {
    return scale == null ? OptionalDouble.empty() : OptionalDouble.of(scale);
  }

  /** Returns the offset, if attention is causal. */
  public OptionalLong causalOffset() {
    return causalOffset == null ? OptionalLong.empty() : OptionalLong.of(causalOffset);
  }

  /** Returns the mask, if there is one. */
  public Optional<Tensor> mask() {
    return Optional.ofNullable(mask);
  }

  /** Masks are equal only if they are the same tensor. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AttentionOptions that
        && Objects.equals(scale, that.scale)
        && Objects.equals(causalOffset, that.causalOffset)
        && Objects.equals(mask, that.mask);
  }

  @Override
  public int hashCode() {
    return Objects.hash(scale, causalOffset, mask);
  }

  @Override
  public String toString() {
    return "AttentionOptions.defaults()"
        + (scale == null ? "" : ".withScale(" + scale + ")")
        + (causalOffset == null ? "" : ".withCausal(" + causalOffset + ")")
        + (mask == null ? "" : ".withMask(" + mask.dtype() + " " + mask.shape() + ")");
  }
}
