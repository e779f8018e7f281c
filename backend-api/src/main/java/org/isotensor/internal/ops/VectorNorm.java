package org.isotensor.internal.ops;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;

/** The norms of a vector {@code x}. {@code g} is the gradient of the result {@code y}. */
final class VectorNorm {
  private static final String OP = "norm";

  private VectorNorm() {}

  static Statistic ofOrder(double order) {
    if (!(order >= 1)) {
      throw Checks.invalid(OP, "order", order, "1 or more; the axes come after it");
    }
    return Statistic.ofFloats(OP, 0, lanes -> norm(lanes, order));
  }

  private static Tensor norm(Value lanes, double order) {
    if (order == 1) {
      return lanes.abs().sum(1);
    } else if (order == Double.POSITIVE_INFINITY) {
      return lanes.abs().max(1);
    }
    Value norm = Statistic.onHost(OP, lanes, lanes.dtype(), (host, x) -> host.norm(x, order));
    return norm.derive(
        lanes,
        lanes,
        norm,
        (g, x, y) -> order == 2 ? shareOfEuclidean(g, x, y) : share(g, x, y, order));
  }

  /** Returns {@code x / y * g}, or a constant 0 where {@code y} is 0. */
  static Tensor shareOfEuclidean(Tensor g, Tensor x, Tensor y) {
    Tensor isOrigin = y.eq(0);
    return x.div(isOrigin.where(1, y)).mul(isOrigin.where(0, g));
  }

  /** A zero gets another base, since the slope of its power may be infinite. */
  private static Tensor share(Tensor g, Tensor x, Tensor y, double order) {
    Tensor ratio = x.eq(0).where(1, x.abs().div(y.eq(0).where(1, y)));
    return ratio.pow(order - 1).mul(x.sign()).mul(g);
  }
}
