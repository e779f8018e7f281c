package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.Op;

/**
 * The axes that a kind of kernel works with, and the sizes at which it is tried.
 *
 * <p>The first axis is the batch, and it comes first in each operand and result that has it. So a
 * call can be as large as we like, while the reference computes only a few entries: see {@link
 * Repeated} and {@link Coupling}.
 *
 * @param small has small factors only, so that other kernels' results can match it
 * @param square gives operands of equal shapes, and results that several variants share
 * @param large are past the thresholds for threads; the first also serves for the largest tensors
 * @param thresholds lie on both sides of the usual vector widths, tiles and shares of a thread
 */
record Form(Size small, Size square, List<Size> large, List<Size> thresholds) {
  /** Element by element, on {@code a} rows of {@code b}. */
  static final Form ELEMENTS =
      form(
          "ab",
          "4x12",
          "7x67",
          "1031x131",
          """
          1x8 2x8 3x11 8x8 3x85 32x32 5x205 16x128 1x2049 127x129 256x128 256x256 512x256
          """);

  /** Along an axis of length {@code n}, between outer and inner ones. */
  static final Form LANES =
      form(
          "oni",
          "2x4x6",
          "7x12x12",
          "67x37x32 19x4099x1",
          """
          1x8x1 8x16x1 3x64x8 2x65x3 16x128x1 3x129x17 2x1024x1 3x1025x2 3x2048x1 3x2049x1
          10007x3x1 2048x8x16 256x256x1 1x128x128 1x33x521 1x3x4099 1x70001x1
          """);

  /** Batches of products of {@code m} by {@code k} and {@code k} by {@code n}. */
  static final Form PRODUCTS =
      form(
          "bmkn",
          "2x4x6x6",
          "7x16x16x16",
          "263x17x19x16 7x3x4099x5",
          """
          1x8x8x8 1x7x9x23 2x63x65x25 1x64x64x64 64x32x32x32 1x128x256x128 1x129x67x515
          1x1x512x512 1x3x521x516 2x5x257x511 1x512x512x1 1x1031x67x5 1x16x8192x8 1x2x70001x3
          """);

  /** One product, of which the reference computes only a few rows, so that it can be wide. */
  static final Form ROWS =
      form(
          "mkn",
          "4x6x6",
          "7x7x7",
          "1031x67x65",
          "8x24x8 32x32x32 64x128x16 160x128x8 2x515x516 512x512x512 521x1031x263");

  /** {@code n} images of {@code c} channels of {@code h} by {@code w}, for {@code o} filters. */
  static final Form IMAGES =
      form(
          "nchwo",
          "2x3x6x8x3",
          "7x9x9x9x9",
          "37x2x30x31x8 23x1x3x1031x2",
          """
          1x1x8x8x1 2x8x8x8x8 1x16x16x16x16 17x16x8x8x16 32x32x4x4x32 1x64x8x8x64 1x256x4x4x16 2x67x5x7x33
          1x3x67x65x17 160x4x16x16x4 1x1x257x259x2
          """);

  static Form form(String axes, String small, String square, String large, String thresholds) {
    return new Form(
        Size.parse(axes, small),
        Size.parse(axes, square),
        sizes(axes, large),
        sizes(axes, thresholds));
  }

  private static List<Size> sizes(String axes, String text) {
    return Stream.of(text.strip().split("\\s+", -1)).map(one -> Size.parse(axes, one)).toList();
  }

  /** Returns a variant for each dtype. */
  List<Variant> of(String rule, List<DType> dtypes, Op op, Input... inputs) {
    return of(rule, dtypes, size -> op, inputs);
  }

  /** Returns a variant for each dtype, of an operation whose arguments depend on the size. */
  List<Variant> of(String rule, List<DType> dtypes, Function<Size, Op> op, Input... inputs) {
    return dtypes.stream()
        .map(dtype -> Variant.of(this, rule, dtype, op, List.of(inputs)))
        .toList();
  }
}
