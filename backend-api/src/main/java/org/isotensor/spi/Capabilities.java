package org.isotensor.spi;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.isotensor.DType;
import org.isotensor.Shape;

/** What an engine holds. It is never given another dtype, or a higher rank. */
public final class Capabilities {
  private static final int IMAGE_RANK = 4;

  /**
   * Engines declare {@code EnumSet.allOf(DType.class)} and switch over it with no default, so a
   * later dtype must never get in through {@link #of}: it needs a method of its own, to opt in
   * with.
   */
  private static final Set<DType> VERSION_1_DTYPES = EnumSet.range(DType.FLOAT32, DType.BOOL);

  private static final Set<DType> NARROW_DTYPES = EnumSet.range(DType.FLOAT16, DType.UINT8);

  private final Set<DType> dtypes;
  private final int maxRank;

  private Capabilities(Set<DType> dtypes, int maxRank) {
    this.dtypes = Collections.unmodifiableSet(dtypes);
    this.maxRank = maxRank;
  }

  /**
   * Declares an engine's dtypes and maximum rank.
   *
   * @param dtypes must include {@link DType#FLOAT32}, the default of the API. Only {@code FLOAT32},
   *     {@code FLOAT64}, {@code INT32}, {@code INT64} and {@code BOOL} count, so {@code
   *     EnumSet.allOf} stays safe when a release adds dtypes; see {@link #withNarrowDTypes}
   * @param maxRank from 4, which the primitives' operands need, to {@link Shape#MAX_RANK}; a
   *     library with fewer axes can hold the elements flat
   */
  public static Capabilities of(Set<DType> dtypes, int maxRank) {
    if (!dtypes.contains(DType.FLOAT32)) {
      throw new IllegalArgumentException(
          "capabilities: dtypes is " + dtypes + ", expected float32 among them");
    }
    if (maxRank < IMAGE_RANK || maxRank > Shape.MAX_RANK) {
      throw new IllegalArgumentException(
          "capabilities: maxRank is %d, expected %d to %d"
              .formatted(maxRank, IMAGE_RANK, Shape.MAX_RANK));
    }
    Set<DType> held = EnumSet.copyOf(dtypes);
    held.retainAll(VERSION_1_DTYPES);
    return new Capabilities(held, maxRank);
  }

  /**
   * Opts in to narrow dtypes. The engine only stores their tensors: it gets them in {@link
   * Engine#allocate}, {@code write}, {@code read}, {@code release}, {@code reshape}, {@code
   * variable}, {@code canRewrite}, {@code heapArray} and {@code elementAt}, and never in a kernel
   * or a sampler. Isotensor widens the operands of those. To compute with narrow weights itself, an
   * engine overrides {@link Engine#narrowLinear}.
   *
   * @param narrow only {@code FLOAT16}, {@code BFLOAT16}, {@code INT8} and {@code UINT8} count. The
   *     last two need an engine that holds {@code INT32}, in which they are computed
   */
  public Capabilities withNarrowDTypes(Set<DType> narrow) {
    Set<DType> held = EnumSet.copyOf(NARROW_DTYPES);
    held.retainAll(narrow);
    if (!dtypes.contains(DType.INT32) && held.stream().anyMatch(DType::isInteger)) {
      throw new IllegalArgumentException(
          "withNarrowDTypes: narrow is %s, expected no integers, since %s lacks int32"
              .formatted(held, dtypes));
    }
    held.addAll(dtypes);
    return new Capabilities(held, maxRank);
  }

  /** Returns the dtypes that the engine holds. */
  public Set<DType> dtypes() {
    return dtypes;
  }

  /** Returns the largest rank that the engine holds. */
  public int maxRank() {
    return maxRank;
  }

  @Override
  public String toString() {
    return dtypes + " up to rank " + maxRank;
  }
}
