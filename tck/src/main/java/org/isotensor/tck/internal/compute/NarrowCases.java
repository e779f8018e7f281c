package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.tck.internal.Samples.NARROW;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;
import static org.isotensor.tck.internal.Samples.NARROW_INTEGERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Window;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Rounding;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Section 27: the cases that have no counterpart in float32 or int32. */
final class NarrowCases {
  /** So many ones add up to more than a sum in 16 bits can count. */
  private static final int MANY = 4096;

  private NarrowCases() {}

  static Stream<Family> families() {
    return Stream.of(
            NarrowCastCases.families(),
            NarrowProductCases.families(),
            functions()
                .map(
                    op ->
                        Family.large(
                            "27.2",
                            op + " of every value",
                            NARROW_FLOATS,
                            c -> c.add(op, c.everyValue()))),
            Stream.of(
                Family.large("27.2", "kinds of every value", NARROW_FLOATS, NarrowCases::kinds)
                    .needs(BOOL),
                Family.large("27.2", "every value in a pair", NARROW_FLOATS, NarrowCases::pairs)
                    .needs(BOOL),
                Family.large(
                        "27.2", "sums that 16 bits cannot count", NARROW_FLOATS, NarrowCases::sums)
                    .needs(INT32),
                Family.of("27.2", "numbers", NARROW_FLOATS, NarrowCases::reals).needs(BOOL),
                Family.of("27.3", "numbers", NARROW_INTEGERS, NarrowCases::wholeNumbers),
                Family.large(
                        "27.3", "every pair of values", NARROW_INTEGERS, NarrowCases::everyPair)
                    .needs(BOOL),
                Family.of("27.3", "indices", NARROW_INTEGERS, NarrowCases::indices),
                Family.large(
                        "27.6",
                        "shares that 16 bits cannot count",
                        NARROW_FLOATS,
                        NarrowCases::shares)
                    .needs(INT32),
                Family.of(
                    "6.1",
                    "mixed with the dtype that it is computed in",
                    NARROW,
                    c -> DTypeCases.mixed(c, Samples.widened(c.dtype()))),
                Family.of(
                        "6.1",
                        "mixed with bfloat16",
                        List.of(DType.FLOAT16),
                        c -> DTypeCases.mixed(c, DType.BFLOAT16))
                    .needs(DType.BFLOAT16),
                Family.of(
                        "6.1",
                        "mixed with uint8",
                        List.of(INT8),
                        c -> DTypeCases.mixed(c, DType.UINT8))
                    .needs(DType.UINT8)))
        .flatMap(some -> some);
  }

  private static Stream<Op> functions() {
    return Stream.of(
            Stream.of(Unary.values()).map(ElementwiseOps::of),
            ElementaryCases.OF_ONE_FLOAT.stream(),
            Stream.of(
                ElementwiseOps.GELU,
                ActivationOps.GELU_TANH,
                ActivationOps.SILU,
                ActivationOps.elu(1.5),
                ActivationOps.leakyRelu(0.2)))
        .flatMap(some -> some);
  }

  private static void kinds(Cases c) {
    Dense x = c.everyValue();
    Stream.of(
            ElementaryOps.IS_NAN,
            ElementaryOps.IS_INFINITE,
            ElementaryOps.IS_FINITE,
            ElementaryOps.SIGN_BIT)
        .forEach(op -> c.add(op, x));
  }

  /** Pairs each value with a number of its own, which may be near it or far away. */
  private static void pairs(Cases c) {
    Dense x = c.everyValue();
    int n = x.size();
    Dense y =
        Dense.ofCells(
            c.dtype(),
            x.dims(),
            i -> x.cell(Math.floorMod(i + c.random().nextInt(1 << c.random().nextInt(17)), n)));
    Stream.concat(binaries(c).map(ElementwiseOps::of), ElementaryCases.OF_TWO_FLOATS.stream())
        .forEach(op -> c.add(op, x, y));
  }

  private static void everyPair(Cases c) {
    Dense row = c.everyValue();
    Dense column = row.reshape(row.size(), 1);
    binaries(c).forEach(function -> BinaryCases.addDefined(c, function, column, row));
    Stream.of(Unary.values())
        .filter(Unary::isExact)
        .forEach(function -> c.add(ElementwiseOps.of(function), row));
  }

  private static Stream<Binary> binaries(Cases c) {
    return Stream.of(Binary.values()).filter(function -> function.takes(c.dtype()));
  }

  private static void sums(Cases c) {
    Dense ones = c.filled(1, MANY);
    Dense image = ones.reshape(1, 1, 64, 64);
    Dense total = c.scalar(MANY);
    c.gives(total, Reduction.SUM.overAll(), ones);
    c.gives(total, ProductOps.MATMUL, ones, ones);
    c.gives(total.reshape(1, 1, 1, 1), ProductOps.conv2d(1, 0, 1), image, image);
    c.gives(
        total.reshape(1),
        MovementOps.scatterAdd(0),
        c.vector(0),
        Dense.filled(INT32, 0, MANY),
        ones);
    c.add(AxisOps.cumsum(0), ones);
    c.add(AxisOps.softmax(0), c.values(MANY));
    // In float16, these sums overflow although their results do not.
    c.add(Reduction.MEAN.over(0), c.uniform(0, 60_000, MANY, 3));
    c.add(ProductOps.avgPool2d(Window.of(64, 64)), c.uniform(0, 60_000, image.dims()));
  }

  private static void shares(Cases c) {
    Dense total = c.vector(MANY);
    c.gives(
        total, Gradients.ofSum(ElementwiseOps.of(Binary.MUL), 0), c.vector(3), c.filled(1, MANY));
    c.gives(
        total,
        Gradients.ofSum(MovementOps.gather(0), 0),
        c.vector(3),
        Dense.filled(INT32, 0, MANY));
    c.gives(total, Gradients.ofSum(MovementOps.tile(MANY), 0), c.vector(3));
    // Between these calls the gradient is 2^-26, which float16 would lose.
    Op shrinking =
        ElementwiseOps.withScalar(Binary.MUL, 0x1p14)
            .then(ElementwiseOps.withScalar(Binary.MUL, 0x1p-26));
    c.gives(c.vector(0x1p-12), Gradients.ofSum(shrinking, 0), c.vector(3));
  }

  private static void reals(Cases c) {
    // Rounded to the dtype, this number would be 1.
    double u = Rounding.unit(c.dtype());
    c.gives(c.vector(u / 2), ElementwiseOps.afterScalar(1 + u / 2, Binary.SUB), c.vector(1));
    c.gives(c.vector(-u / 2), ElementwiseOps.withScalar(Binary.SUB, 1 + u / 2), c.vector(1));
    c.gives(Dense.vector(BOOL, 1), ElementwiseOps.withScalar(Binary.EQ, 1 + u / 2), c.vector(1));
    c.gives(c.vector(4), ElementwiseOps.withScalar(Binary.MUL, 0x1p16), c.vector(0x1p-14));
  }

  private static void wholeNumbers(Cases c) {
    long least = c.dtype() == INT8 ? -128 : 0;
    c.gives(c.integers(least), ElementwiseOps.withScalar(Binary.ADD, 1L), c.integers(least + 255));
    for (long number : new long[] {least - 1, least + 256}) {
      c.refused(ElementwiseOps.withScalar(Binary.ADD, number), c.values(2));
      c.refused(ElementwiseOps.withScalar(Binary.LT, number), c.values(2));
      c.refused(ElementwiseOps.afterScalar(number, Binary.SUB), c.values(2));
      c.refused(ElementwiseOps.clip(number, number), c.values(2));
    }
  }

  /** The same byte counts from the end in int8, and from the start in uint8. */
  private static void indices(Cases c) {
    Dense x = Dense.ofReals(DType.FLOAT32, Dims.of(300), i -> i);
    Dense indices = c.integers(0, 127, -128, -1);
    c.add(MovementOps.gather(0), x, indices);
    c.add(MovementOps.takeAlongAxis(0), x, indices);
    c.add(MovementOps.scatterAdd(0), x, indices, Dense.vector(DType.FLOAT32, 1, 2, 3, 4));
    c.add(MovementOps.oneHot(300), indices);
    c.refused(MovementOps.gather(0), Dense.filled(DType.FLOAT32, 0, 127), indices);
  }
}
