package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.ElementaryOps.ACOSH;
import static org.isotensor.tck.internal.compute.ElementaryOps.ASINH;
import static org.isotensor.tck.internal.compute.ElementaryOps.ATANH;
import static org.isotensor.tck.internal.compute.ElementaryOps.DIGAMMA;
import static org.isotensor.tck.internal.compute.ElementaryOps.ERFC;
import static org.isotensor.tck.internal.compute.ElementaryOps.ERF_INV;
import static org.isotensor.tck.internal.compute.ElementaryOps.HYPOT;
import static org.isotensor.tck.internal.compute.ElementaryOps.LGAMMA;
import static org.isotensor.tck.internal.compute.ElementaryOps.LOG_ADD_EXP;
import static org.isotensor.tck.internal.compute.ElementaryOps.polygamma;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** The accuracy of section 23's functions, at many points of each stretch that is hard. */
final class ElementarySweeps {
  private static final int POINTS_PER_STRETCH = 301;

  private ElementarySweeps() {}

  static void withoutOverflow(Cases c) {
    Dense x =
        sweep(c, t -> t, t -> 4 * t, t -> 1 - tiny(c, t), t -> 1 + tiny(c, t), t -> any(c, t));
    Stream.of(ASINH, ACOSH, ATANH).forEach(op -> c.add(op, x));
    Dense sizes = sweep(c, t -> 40 * t, t -> any(c, t));
    Dense nearby =
        Dense.ofReals(c.dtype(), sizes.dims(), i -> sizes.real(i) * c.random().nextDouble(-2, 2));
    Dense brink = c.filled(0.707 * Rounding.largest(c.dtype()), 19);
    for (Op op : List.of(HYPOT, LOG_ADD_EXP)) {
      c.add(op, sizes, nearby);
      c.add(op, brink, brink);
      c.add(op, sizes, c.vector(0, 1).reshape(2, 1));
    }
  }

  static void specialFunctions(Cases c) {
    Dense x =
        sweep(
            c,
            t -> 3 * t,
            t -> 40 * t,
            t -> any(c, 0.9 * t),
            t -> c.random().nextInt(1, 4) + signed(c, tiny(c, t)),
            t -> 1.4616321449683622 + signed(c, tiny(c, t)));
    c.add(LGAMMA, x);
    c.add(DIGAMMA, x);
    // Here x log(x) overflows, and lgamma just does not.
    Dense brink = c.filled(c.dtype() == FLOAT32 ? 4.08e36 : 2.559e305, 19);
    c.add(LGAMMA, brink);
    c.add(DIGAMMA, brink);
    double vanishes = c.dtype() == FLOAT32 ? 10.5 : 28;
    c.add(ERFC, sweep(c, t -> 2 * t, t -> vanishes * t, t -> any(c, t)));
    c.add(ERF_INV, sweep(c, t -> t, t -> 1 - tiny(c, t), t -> any(c, t / 2)));
  }

  static void polygammas(Cases c) {
    Dense x = sweep(c, t -> 15 * t, t -> tiny(c, t / 2));
    Dense far = c.vector(NAN, INF, -INF, 0, -0.0, -3, 100, 1e6, 1e30, -1000.25);
    for (int order = 1; order <= 3; order++) {
      c.add(polygamma(order), x);
      c.add(polygamma(order), far);
    }
  }

  /** Returns a row for each stretch, with points of both signs from fractions between 0 and 1. */
  private static Dense sweep(Cases c, DoubleUnaryOperator... stretches) {
    return Dense.ofReals(
        c.dtype(),
        Dims.of(stretches.length, POINTS_PER_STRETCH),
        i -> signed(c, stretches[i / POINTS_PER_STRETCH].applyAsDouble(c.random().nextDouble())));
  }

  private static double signed(Cases c, double size) {
    return c.random().nextBoolean() ? size : -size;
  }

  /** Goes from 1 down to the dtype's u. */
  private static double tiny(Cases c, double fraction) {
    return StrictMath.pow(Rounding.unit(c.dtype()), fraction);
  }

  /** Goes through nearly all normal numbers, and passes 1 half-way. */
  private static double any(Cases c, double fraction) {
    return StrictMath.pow(Rounding.largest(c.dtype()) / 8, 2 * fraction - 1);
  }
}
