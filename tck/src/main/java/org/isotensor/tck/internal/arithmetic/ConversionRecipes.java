package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.inEachDType;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.joined;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Indexing;

/** Casts, and floats that are made from numbers. */
final class ConversionRecipes {
  /** Just above a tie of float32, which rounding to float64 first would make a tie. */
  private static final long NEAR_A_TIE = (1L << 60) + (1L << 36) + 1;

  private ConversionRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            Stream.of(INT32, INT64, BOOL).map(ConversionRecipes::castTo),
            inEachDType(ConversionRecipes::castToOtherFloats),
            inEachDType(ConversionRecipes::castFromIntegers),
            inEachDType(dtype -> constant(dtype, "negative zero", -0.0)),
            inEachDType(
                dtype ->
                    constant(
                        dtype,
                        "subnormal",
                        switch (dtype) {
                          case FLOAT16 -> 1e-6;
                          case FLOAT64 -> 1e-310;
                          default -> 1e-40;
                        })),
            inEachDType(ConversionRecipes::range),
            inEachDType(ConversionRecipes::oneHot),
            Stream.of(scalarLike()))
        .flatMap(recipes -> recipes);
  }

  private static Recipe castTo(DType target) {
    return ofOne(
            "cast",
            "to " + target,
            d -> joined(d.awkward(32), d.tiny(14), d.spread(-2, 65, 60), d.spread(-151, -125, 60)),
            x -> x.cast(target),
            x -> x.cast(target))
        .needs(target);
  }

  private static Recipe castToOtherFloats(DType dtype) {
    return castTo(dtype == FLOAT64 ? FLOAT32 : FLOAT64)
        .withGradients((g, p, y) -> List.of(g.cast(dtype)));
  }

  private static Recipe castFromIntegers(DType dtype) {
    Dense integers =
        Dense.integers(INT64, 0, -1, (1 << 24) + 1, (1 << 24) + 3, NEAR_A_TIE, Long.MAX_VALUE);
    return ofOne(
            "cast", "from int64", d -> new Plain(integers), x -> x.cast(dtype), x -> x.cast(dtype))
        .needs(INT64);
  }

  private static Recipe constant(DType dtype, String variant, double value) {
    return Recipe.onBackend(
        "constant",
        variant,
        d -> List.of(),
        (k, none) -> k.constant(value, Shape.of(2, 19), dtype),
        none -> new Plain(Dense.filled(dtype, value, 2, 19)));
  }

  private static Recipe range(DType dtype) {
    return Recipe.onBackend(
        "range",
        "by a tenth",
        d -> List.of(),
        (k, none) -> k.range(-1.3, 7.05, 0.1, dtype),
        none -> Plain.of(dtype, Dims.of(84), i -> -1.3 + i * 0.1));
  }

  private static Recipe oneHot(DType dtype) {
    return ofOne(
            "oneHot",
            "of a matrix",
            d -> d.indices(4, 2, 3),
            x -> x.oneHot(4, dtype),
            x -> x.moved(indices -> Indexing.oneHot(indices, 4, dtype)))
        .needs(INT32);
  }

  private static Recipe scalarLike() {
    return ofOne(
            "scalarLike",
            "of a long",
            d -> d.floats(2),
            x -> x.scalarLike(NEAR_A_TIE),
            x -> new Plain(Dense.integers(x.dtype(), NEAR_A_TIE)).reshape())
        .flat();
  }
}
