package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Rules 14.3 to 14.8: gradients where finite differences give no answer, or no exact one. */
final class KinkCases {
  private KinkCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("14.3", "ties", FLOATS, KinkCases::ties).needs(BOOL),
        Family.of("14.3", "ties in topK", FLOATS, KinkCases::tiesInTopK).needs(INT64),
        Family.of("14.4", "kinks and steps", FLOATS, KinkCases::kinks).needs(BOOL),
        Family.of("14.5", "pow at zero", FLOATS, KinkCases::powers).needs(BOOL),
        Family.of("14.5", "atan2 at the origin", FLOATS, KinkCases::angles).needs(BOOL),
        Family.of("14.6", "masks", FLOATS, KinkCases::masks).needs(BOOL),
        Family.of("14.7", "casts between floats", FLOATS, KinkCases::floatCasts).needs(FLOAT64),
        Family.of("14.7", "casts and comparisons", FLOATS, KinkCases::cuts).needs(INT32, BOOL),
        Family.of("14.8", "NaN where an element is chosen", FLOATS, KinkCases::chosenNan)
            .needs(BOOL),
        Family.of("14.8", "NaN in topK", FLOATS, KinkCases::nanInTopK).needs(INT64));
  }

  private static void ties(Cases c) {
    Dense a = c.vector(1, 2, 3);
    Dense b = c.scalar(2);
    Op maximum = ElementwiseOps.of(Binary.MAXIMUM);
    Op minimum = ElementwiseOps.of(Binary.MINIMUM);
    c.gives(c.vector(0, 0.5, 1), Gradients.ofSum(maximum, 0), a, b);
    c.gives(c.scalar(1.5), Gradients.ofSum(maximum, 1), a, b);
    c.gives(c.vector(1, 0.5, 0), Gradients.ofSum(minimum, 0), a, b);
    c.gives(c.scalar(1.5), Gradients.ofSum(minimum, 1), a, b);
    c.gives(
        c.vector(0, 0.5, 1, 0.5, 0),
        Gradients.ofSum(ElementwiseOps.clip(1L, 3L), 0),
        c.vector(0, 1, 2, 3, 4));

    // Sharing axis by axis would give the lone 5 of the second row a half.
    Dense x = c.vector(5, 5, 5, 1, 5, 1).reshape(2, 3);
    Dense quarters = c.vector(0.25, 0.25, 0.25, 0, 0.25, 0);
    c.gives(quarters.reshape(2, 3), Gradients.ofSum(Reduction.MAX.overAll(), 0), x);
    c.gives(
        Movement.broadcastTo(quarters.reshape(2, 1, 3), 2, 2, 3),
        Gradients.ofSum(Reduction.MAX.over(0, 2), 0),
        Movement.broadcastTo(x.reshape(2, 1, 3), 2, 2, 3));
    c.gives(
        c.vector(0, 0.5, 0, 1, 0.5, 1).reshape(2, 3), Gradients.ofSum(Reduction.MIN.over(0), 0), x);
    c.gives(
        quarters.reshape(1, 1, 2, 3),
        Gradients.ofSum(ProductOps.maxPool2d(Window.of(2, 3)), 0),
        x.reshape(1, 1, 2, 3));
    // The windows are (padding, 0), (0, 0) and (0, padding).
    c.gives(
        c.filled(1.5, 1, 1, 1, 2),
        Gradients.ofSum(ProductOps.maxPool2d(Window.of(1, 2).padding(0, 1)), 0),
        c.filled(0, 1, 1, 1, 2));
    // Padding does not tie with the lowest value.
    c.gives(
        c.filled(1.5, 1, 1, 1, 2),
        Gradients.ofSum(ProductOps.maxPool2d(Window.of(1, 2).padding(0, 1)), 0),
        c.filled(-INF, 1, 1, 1, 2));
  }

  private static void chosenNan(Cases c) {
    Dense x = c.vector(1, 2, NAN, NAN, 5, NAN, 3, 1, 2).reshape(3, 3);
    c.gives(c.vector(0, 0, 1), Gradients.ofSum(Reduction.MAX.overAll(), 0), c.vector(1, 2, NAN));
    c.gives(
        c.vector(0, 0, 1, 0.5, 0, 0.5, 0, 1, 0).reshape(3, 3),
        Gradients.ofSum(Reduction.MIN.over(1), 0),
        x);
    c.gives(
        c.vector(0, 0, 1, 0.5, 0, 0.5, 1, 0, 0).reshape(1, 1, 3, 3),
        Gradients.ofSum(ProductOps.maxPool2d(Window.of(1, 3)), 0),
        x.reshape(1, 1, 3, 3));
    Dense a = c.vector(NAN, 1, NAN);
    Dense b = c.vector(1, NAN, NAN);
    for (Binary function : List.of(Binary.MAXIMUM, Binary.MINIMUM)) {
      c.gives(c.vector(1, 0, 0.5), Gradients.ofSum(ElementwiseOps.of(function), 0), a, b);
      c.gives(c.vector(0, 1, 0.5), Gradients.ofSum(ElementwiseOps.of(function), 1), a, b);
    }
    c.gives(c.vector(1, 0), Gradients.ofSum(ElementwiseOps.clip(1L, 3L), 0), c.vector(NAN, 4));
    c.gives(c.vector(1, 0), Gradients.ofSum(ElementwiseOps.of(Unary.RELU), 0), c.vector(NAN, -1));
    c.gives(c.vector(NAN), Gradients.ofSum(ElementwiseOps.of(Unary.ABS), 0), c.vector(NAN));
  }

  private static void nanInTopK(Cases c) {
    c.gives(c.vector(0, 0, 1), Gradients.ofSum(AxisOps.topValues(1, 0), 0), c.vector(1, 2, NAN));
  }

  private static void tiesInTopK(Cases c) {
    c.gives(
        c.vector(1, 0, 1, 0), Gradients.ofSum(AxisOps.topValues(2, 0), 0), c.vector(2, 2, 3, 2));
  }

  private static void kinks(Cases c) {
    Dense x = c.vector(-1, -0.0, 0, 0.5, 2);
    c.gives(c.vector(0, 0, 0, 1, 1), Gradients.ofSum(ElementwiseOps.of(Unary.RELU), 0), x);
    c.gives(c.vector(-1, 0, 0, 1, 1), Gradients.ofSum(ElementwiseOps.of(Unary.ABS), 0), x);
    for (Unary step : List.of(Unary.SIGN, Unary.FLOOR, Unary.CEIL, Unary.ROUND)) {
      c.gives(c.filled(0, 5), Gradients.ofSum(ElementwiseOps.of(step), 0), x);
    }
    Dense a = c.vector(6, -7, 7);
    Dense b = c.vector(2, 2, -2);
    for (int operand = 0; operand < 2; operand++) {
      c.gives(c.filled(0, 3), Gradients.ofSum(ElementwiseOps.of(Binary.FLOOR_DIV), operand), a, b);
    }
    c.gives(c.vector(1, 1, 1), Gradients.ofSum(ElementwiseOps.of(Binary.MOD), 0), a, b);
    c.gives(c.vector(-3, 4, 4), Gradients.ofSum(ElementwiseOps.of(Binary.MOD), 1), a, b);
  }

  private static void powers(Cases c) {
    Op pow = ElementwiseOps.of(Binary.POW);
    c.gives(
        c.vector(0, 0, 0, 0), Gradients.ofSum(pow, 0), c.vector(0, 3, -2, 0), c.vector(0, 0, 0, 2));
    c.gives(c.vector(0, 0, 0), Gradients.ofSum(pow, 1), c.vector(0, 0, 0), c.vector(0, 0.5, 2));
    c.gives(
        c.vector(0), Gradients.ofSum(ElementwiseOps.withScalar(Binary.POW, 0L), 0), c.vector(0));
  }

  private static void angles(Cases c) {
    Op atan2 = ElementwiseOps.of(Binary.ATAN2);
    // The squares of these overflow and underflow in float32, or in float16.
    double far = c.dtype() == FLOAT16 ? 0x1p12 : 0x1p100;
    Dense y = c.vector(0, far, 1 / far);
    c.gives(c.vector(0, 0.5 / far, far / 2), Gradients.ofSum(atan2, 0), y, y);
    c.gives(c.vector(0, -0.5 / far, -far / 2), Gradients.ofSum(atan2, 1), y, y);
  }

  private static void masks(Cases c) {
    Dense mask = Dense.vector(BOOL, 1, 0);
    Dense a = c.vector(1, NAN);
    Dense b = c.vector(INF, 2);
    c.gives(c.vector(1, 0), Gradients.ofSum(ElementwiseOps.WHERE, 1), mask, a, b);
    c.gives(c.vector(0, 1), Gradients.ofSum(ElementwiseOps.WHERE, 2), mask, a, b);
    // The root's gradient at 0 is infinite, and must not reach the other side as 0 times infinity.
    c.gives(
        c.vector(0),
        Gradients.ofSum(ElementwiseOps.WHERE.then(ElementwiseOps.of(Unary.SQRT)), 2),
        Dense.vector(BOOL, 1),
        c.vector(0),
        c.vector(4));
    Dense scores = c.vector(1, 0.5, -INF, 2, -1, -INF).reshape(2, 3);
    Gradients.addAll(c, AxisOps.softmax(1), scores);
    Gradients.addAll(c, AxisOps.logSoftmax(1).then(MovementOps.slice(1, 0, 2)), scores);
  }

  private static void floatCasts(Cases c) {
    Op cast = ElementwiseOps.cast(c.dtype() == FLOAT32 ? FLOAT64 : FLOAT32);
    c.gives(
        c.vector(3, -4),
        Gradients.ofSum(cast.then(ElementwiseOps.of(Unary.SQUARE)), 0),
        c.vector(1.5, -2));
  }

  private static void cuts(Cases c) {
    Stream.of(
            ElementwiseOps.cast(INT32),
            ElementwiseOps.cast(BOOL),
            ElementwiseOps.withScalar(Binary.GT, 0L))
        .map(cut -> Gradients.ofSum(cut.then(ElementwiseOps.cast(c.dtype())), 0))
        .forEach(gradient -> c.gives(c.vector(0, 0), gradient, c.vector(1.5, -2)));
  }
}
