package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.ElementaryOps.ACOSH;
import static org.isotensor.tck.internal.compute.ElementaryOps.AND;
import static org.isotensor.tck.internal.compute.ElementaryOps.ASINH;
import static org.isotensor.tck.internal.compute.ElementaryOps.ATANH;
import static org.isotensor.tck.internal.compute.ElementaryOps.BITWISE_XOR;
import static org.isotensor.tck.internal.compute.ElementaryOps.COPY_SIGN;
import static org.isotensor.tck.internal.compute.ElementaryOps.DIGAMMA;
import static org.isotensor.tck.internal.compute.ElementaryOps.ERFC;
import static org.isotensor.tck.internal.compute.ElementaryOps.ERF_INV;
import static org.isotensor.tck.internal.compute.ElementaryOps.HYPOT;
import static org.isotensor.tck.internal.compute.ElementaryOps.INVERT;
import static org.isotensor.tck.internal.compute.ElementaryOps.IS_FINITE;
import static org.isotensor.tck.internal.compute.ElementaryOps.IS_INFINITE;
import static org.isotensor.tck.internal.compute.ElementaryOps.IS_NAN;
import static org.isotensor.tck.internal.compute.ElementaryOps.LEFT_SHIFT;
import static org.isotensor.tck.internal.compute.ElementaryOps.LGAMMA;
import static org.isotensor.tck.internal.compute.ElementaryOps.LOG_ADD_EXP;
import static org.isotensor.tck.internal.compute.ElementaryOps.NEXT_AFTER;
import static org.isotensor.tck.internal.compute.ElementaryOps.OR;
import static org.isotensor.tck.internal.compute.ElementaryOps.RECIPROCAL;
import static org.isotensor.tck.internal.compute.ElementaryOps.RIGHT_SHIFT;
import static org.isotensor.tck.internal.compute.ElementaryOps.SIGN_BIT;
import static org.isotensor.tck.internal.compute.ElementaryOps.TRUNC;
import static org.isotensor.tck.internal.compute.ElementaryOps.XOR;
import static org.isotensor.tck.internal.compute.ElementaryOps.withScalar;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.INTEGERS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 23: more functions of single elements and of pairs. */
final class ElementaryCases {
  static final List<Op> OF_ONE_FLOAT =
      List.of(TRUNC, RECIPROCAL, ASINH, ACOSH, ATANH, LGAMMA, DIGAMMA, ERFC, ERF_INV);
  static final List<Op> OF_TWO_FLOATS = List.of(COPY_SIGN, NEXT_AFTER, HYPOT, LOG_ADD_EXP);

  private static final String POLES_AND_ZEROS =
      """
      x       nan -inf -2  -1   -0  0    1   2   inf
      lgamma  nan inf  inf inf  inf inf  .   .   inf
      digamma nan nan  nan nan  inf -inf .   .   inf
      erfc    nan 2    .   .    1   1    .   .   0
      erfInv  nan nan  nan -inf -0  0    inf nan nan
      """;

  private ElementaryCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("6.1", "the functions of section 23", ALL, ElementaryCases::wrongDTypes),
        Family.of("23.1", "special cases of the standard", FLOATS, SpecialCases::all),
        Family.of("23.2", "kinds of number", ALL, ElementaryCases::kinds).needs(BOOL),
        Family.large("23.2", "kinds in a large tensor", FLOATS, ElementaryCases::largeKinds)
            .needs(BOOL),
        Family.of("23.2", "xor", List.of(BOOL), ElementaryCases::xor),
        Family.of("23.3", "trunc", NUMBERS, c -> UnaryCases.onShapes(c, TRUNC)),
        Family.of("23.3", "exact functions of floats", FLOATS, ElementaryCases::exact),
        Family.of("23.4", "special values", FLOATS, ElementaryCases::inexact),
        Family.large("23.4", "accuracy", FLOATS, ElementarySweeps::withoutOverflow),
        Family.of("23.5", "bitwise logic", List.of(INT32, INT64, BOOL), ElementaryCases::bitwise),
        Family.of("23.5", "shifts", INTEGERS, ElementaryCases::shifts),
        Family.large("23.5", "scalars beside large tensors", INTEGERS, ElementaryCases::large),
        Family.of("23.6", "poles and zeros", FLOATS, ElementaryCases::special),
        Family.large("23.6", "accuracy", FLOATS, ElementarySweeps::specialFunctions),
        Family.large("23.7", "derivatives of digamma", FLOATS, ElementarySweeps::polygammas),
        Family.of("23.7", "kinks and extremes", FLOATS, ElementaryCases::kinks).needs(BOOL));
  }

  /** Returns calls where these functions are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "the functions of section 23", dtypes, ElementaryCases::smooth)
            .needs(BOOL));
  }

  private static void smooth(Cases c) {
    Stream.of(TRUNC, ASINH, ERFC).forEach(op -> c.add(op, c.values(3, 4)));
    Stream.of(ATANH, ERF_INV).forEach(op -> c.add(op, c.uniform(-0.9, 0.9, 3, 4)));
    Stream.of(ACOSH, RECIPROCAL).forEach(op -> c.add(op, c.uniform(1.2, 5, 3, 4)));
    Stream.of(LGAMMA, DIGAMMA).forEach(op -> c.add(op, c.vector(-3.3, -0.6, 0.4, 1, 2.5, 7, 30)));
    OF_TWO_FLOATS.forEach(op -> c.add(op, c.values(3, 1), c.values(4)));
    c.add(LOG_ADD_EXP, c.vector(1, -800, 800), c.scalar(1));
  }

  private static void wrongDTypes(Cases c) {
    Dense x = c.filled(1, 2);
    if (c.dtype().isFloat()) {
      c.refused(INVERT, x);
      Stream.of(AND, OR, BITWISE_XOR).forEach(op -> c.refused(op, x, x));
    } else {
      OF_ONE_FLOAT.stream().filter(op -> !op.equals(TRUNC)).forEach(op -> c.refused(op, x));
      OF_TWO_FLOATS.forEach(op -> c.refused(op, x, x));
    }
    if (c.dtype() == BOOL) {
      Stream.of(TRUNC, SIGN_BIT).forEach(op -> c.refused(op, x));
    } else {
      c.refused(XOR, x, x);
    }
    if (!c.dtype().isInteger()) {
      Stream.of(LEFT_SHIFT, RIGHT_SHIFT).forEach(op -> c.refused(op, x, x));
    }
  }

  /** Adds every pair of edge values, both broadcast and written out, and then awkward shapes. */
  private static void onPairs(Cases c, Op op) {
    Dense row = c.edges();
    int n = row.size();
    Dense column = row.reshape(n, 1);
    c.add(op, column, row);
    c.add(op, Movement.broadcastTo(column, n, n), Movement.broadcastTo(row, n, n));
    c.add(op, c.values(), c.values());
    c.add(op, c.values(0, 3), c.values(3));
    c.add(op, c.values(c.alternating(0)), c.values(c.alternating(1)));
    c.refused(op, c.values(2, 3), c.values(2));
  }

  private static void kinds(Cases c) {
    for (Op op : List.of(IS_NAN, IS_INFINITE, IS_FINITE, SIGN_BIT)) {
      if (c.dtype() != BOOL || !op.equals(SIGN_BIT)) {
        UnaryCases.onShapes(c, op);
        c.add(op, c.fragile(5, 13));
      }
    }
    if (c.dtype().isFloat()) {
      Dense x = c.vector(NAN, -INF, -0.0, Rounding.largest(c.dtype()));
      c.gives(Dense.vector(BOOL, 1, 0, 0, 0), IS_NAN, x);
      c.gives(Dense.vector(BOOL, 0, 1, 0, 0), IS_INFINITE, x);
      c.gives(Dense.vector(BOOL, 0, 0, 1, 1), IS_FINITE, x);
      c.gives(Dense.vector(BOOL, 0, 1, 1, 0), SIGN_BIT, x);
    }
  }

  /** These compare with a number, which an engine gets only beside more than 32,768 elements. */
  private static void largeKinds(Cases c) {
    Dense x = c.fragile(32_769);
    Stream.of(IS_INFINITE, IS_FINITE, SIGN_BIT).forEach(op -> c.add(op, x));
  }

  private static void xor(Cases c) {
    onPairs(c, XOR);
    c.gives(c.vector(0, 1, 1, 0), XOR, c.vector(0, 0, 1, 1), c.vector(0, 1, 0, 1));
    c.add(withScalar(XOR, (x, one) -> x.xor(true), 1L), c.edges());
  }

  private static void exact(Cases c) {
    double u = Rounding.unit(c.dtype());
    c.gives(c.vector(1, -1, 0, 3e9), TRUNC, c.vector(1.9, -1.9, 1 - u, 3e9));
    UnaryCases.onShapes(c, RECIPROCAL);
    onPairs(c, COPY_SIGN);
    c.add(COPY_SIGN, c.fragile(7, 19), c.fragile(7, 19));
    c.add(withScalar(COPY_SIGN, Tensor::copySign, -0.0), c.edges());
    onPairs(c, NEXT_AFTER);
    c.gives(c.vector(1 + 2 * u, 1 - u), NEXT_AFTER, c.scalar(1), c.vector(2, -INF));
    c.add(withScalar(NEXT_AFTER, Tensor::nextAfter, 0.1), c.edges());
  }

  private static void inexact(Cases c) {
    Stream.of(ASINH, ACOSH, ATANH).forEach(op -> UnaryCases.onShapes(c, op));
    onPairs(c, HYPOT);
    onPairs(c, LOG_ADD_EXP);
    c.add(withScalar(HYPOT, Tensor::hypot, 0.1), c.edges());
    c.add(withScalar(LOG_ADD_EXP, Tensor::logAddExp, 0.1), c.edges());
  }

  private static void bitwise(Cases c) {
    Stream.of(AND, OR, BITWISE_XOR).forEach(op -> onPairs(c, op));
    UnaryCases.onShapes(c, INVERT);
    c.add(withScalar(AND, Tensor::bitwiseAnd, 1L), c.edges());
    c.add(withScalar(OR, Tensor::bitwiseOr, 1L), c.edges());
    c.add(withScalar(BITWISE_XOR, Tensor::bitwiseXor, 1L), c.edges());
    if (c.dtype() == INT32) {
      c.refused(withScalar(AND, Tensor::bitwiseAnd, 0xffff_ffffL), c.edges());
    }
  }

  private static void shifts(Cases c) {
    int width = c.dtype().byteSize() * Byte.SIZE;
    Dense counts = c.integers(1, width - 1, width, width + 1, -1, 256);
    c.gives(c.integers(-10, -1L << (width - 1), 0, 0, 0, 0), LEFT_SHIFT, c.scalar(-5), counts);
    c.gives(c.integers(-3, -1, -1, -1, -1, -1), RIGHT_SHIFT, c.scalar(-5), counts);
    Dense every = Dense.ofIntegers(c.dtype(), Dims.of(131), i -> i - 1);
    for (Op op : List.of(LEFT_SHIFT, RIGHT_SHIFT)) {
      onPairs(c, op);
      c.add(op, c.values(3, 131), every);
    }
    c.add(withScalar(LEFT_SHIFT, Tensor::bitwiseLeftShift, 7L), c.edges());
    c.add(withScalar(RIGHT_SHIFT, Tensor::bitwiseRightShift, 7L), c.edges());
  }

  /** Isotensor itself combines a number with a tensor of up to 32,768 elements. */
  private static void large(Cases c) {
    for (int length : new int[] {32_768, 32_769}) {
      c.add(withScalar(AND, Tensor::bitwiseAnd, c.isNarrow() ? 0x70 : -256L), c.values(length));
      c.add(withScalar(RIGHT_SHIFT, Tensor::bitwiseRightShift, 64L), c.values(length));
    }
  }

  private static void special(Cases c) {
    SpecialCases.ofOne(c, POLES_AND_ZEROS);
    c.gives(c.vector(0, 0), LGAMMA, c.vector(1, 2));
    Stream.of(LGAMMA, DIGAMMA, ERFC, ERF_INV).forEach(op -> UnaryCases.onShapes(c, op));
  }

  private static void kinks(Cases c) {
    Dense x = c.vector(-1.5, -0.0, 0, 2);
    c.gives(c.filled(0, 4), Gradients.ofSum(TRUNC, 0), x);
    c.gives(c.vector(1, 0, 0, -1), Gradients.ofSum(COPY_SIGN, 0), x, c.scalar(-0.0));
    c.gives(c.scalar(0), Gradients.ofSum(COPY_SIGN, 1), x, c.scalar(0));
    c.gives(c.filled(1, 4), Gradients.ofSum(NEXT_AFTER, 0), x, c.scalar(2));
    c.gives(c.scalar(0), Gradients.ofSum(NEXT_AFTER, 1), x, c.scalar(2));
    // The square of this overflows.
    double huge = Math.scalb(1.0, Math.getExponent(Rounding.largest(c.dtype())) / 4 * 4 - 4);
    c.gives(c.vector(0, -1), Gradients.ofSum(HYPOT, 0), c.vector(0, -huge), c.scalar(0));
    c.gives(c.vector(0, 1), Gradients.ofSum(HYPOT, 1), c.scalar(0), c.vector(0, huge));
    Dense a = c.vector(-INF, INF, -INF, 3, INF);
    Dense b = c.vector(-INF, INF, 3, -INF, 3);
    c.gives(c.vector(0.5, 0.5, 0, 1, 1), Gradients.ofSum(LOG_ADD_EXP, 0), a, b);
    c.gives(c.vector(0.5, 0.5, 1, 0, 0), Gradients.ofSum(LOG_ADD_EXP, 1), a, b);
    for (Op op : List.of(ASINH, ACOSH)) {
      c.gives(c.vector(1 / huge), Gradients.ofSum(op, 0), c.vector(huge));
    }
  }
}
