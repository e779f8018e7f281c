package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.Locale;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Rule 9.8: a sum that overflows on its way is right or not finite, and no other sum overflows. */
final class OverflowChecks {
  private static final int[] LENGTHS = {4, 36, 1028};

  private OverflowChecks() {}

  static Stream<Check> checks() {
    return Check.each("9.8", "overflow along the way", FLOATS, OverflowChecks::check).stream();
  }

  private static void check(Context c, DType dtype) {
    double largest = Rounding.largest(dtype);
    for (int n : LENGTHS) {
      Dense cancelling =
          Dense.ofReals(dtype, new int[] {n}, i -> i < n / 2 ? 0.9 * largest : -0.9 * largest);
      Dense huge = Dense.filled(dtype, 0.9 * largest, n);
      Dense fitting = Dense.filled(dtype, 0.49 * largest / n, n);
      for (Sum sum : Sum.values()) {
        require(c, sum, cancelling, 0, /* mayOverflow= */ true);
        require(c, sum, huge, huge.real(0), /* mayOverflow= */ true);
        require(c, sum, fitting, fitting.real(0), /* mayOverflow= */ false);
      }
    }
  }

  /** Compares means, since the sum of the magnitudes may be more than a double holds. */
  private static void require(Context c, Sum sum, Dense terms, double mean, boolean mayOverflow) {
    Expect expect = c.expect(sum.name().toLowerCase(Locale.ROOT) + " of " + terms);
    int n = terms.size();
    try (Scope unused = c.backend().scope()) {
      Dense result = Dense.read(sum.of(terms.upload(c.backend())));
      double actual = result.real(result.size() - 1) / (sum.divides() ? 1 : n);
      // As loose as the loosest bound among these sums, that of a product.
      double bound =
          Math.max(Rounding.sumTolerance(terms.dtype(), n), 2 * n * Rounding.unit(terms.dtype()));
      expect.that(
          Math.abs(actual - mean) <= bound * terms.real(0)
              || (mayOverflow && !Double.isFinite(actual)),
          "expected a mean of %s%s, actual %s",
          mean,
          mayOverflow ? " or a result that is not finite" : "",
          actual);
    }
  }

  /** The operations whose last element adds up all of a vector. */
  private enum Sum {
    SUM,
    MEAN,
    CUMSUM,
    MATMUL,
    CONV2D,
    AVGPOOL2D;

    Tensor of(Tensor x) {
      Tensor ones = x.backend().constant(1, x.shape(), x.dtype());
      Window whole = Window.of(1, (int) x.shape().size());
      return switch (this) {
        case SUM -> x.sum();
        case MEAN -> x.mean();
        case CUMSUM -> x.cumsum(0);
        case MATMUL -> x.matmul(ones);
        case CONV2D -> x.reshape(1, 1, 1, -1).conv2d(ones.reshape(1, 1, 1, -1), whole);
        case AVGPOOL2D -> x.reshape(1, 1, 1, -1).avgPool2d(whole);
      };
    }

    boolean divides() {
      return this == MEAN || this == AVGPOOL2D;
    }
  }
}
