package org.isotensor.tck.internal.random;

import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.NarrowFloat;
import org.isotensor.tck.internal.compute.reference.Elementary;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** How a float32 or int32 element of a stream becomes a narrow one: it is limited, then rounded. */
record ReferenceNarrowing(DType dtype, double least, double most) {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  static ReferenceNarrowing of(Distribution distribution, DType dtype) {
    if (dtype.isInteger()) {
      // The conversion to an integer dtype saturates by itself.
      return new ReferenceNarrowing(dtype, -INFINITY, INFINITY);
    }
    NarrowFloat format = NarrowFloat.of(dtype);
    if (distribution instanceof Distribution.Uniform uniform) {
      double least = format.round(uniform.min());
      return new ReferenceNarrowing(
          dtype, least, Math.max(least, below(dtype, format.round(uniform.max()))));
    } else if (distribution instanceof Distribution.TruncatedNormal truncated) {
      double lowest = Math.max(truncated.lower(), -40) * truncated.stddev() + truncated.mean();
      double highest = Math.min(truncated.upper(), 40) * truncated.stddev() + truncated.mean();
      double least = -roundedDown(dtype, -lowest);
      double most = roundedDown(dtype, highest);
      double nearest = format.round(lowest);
      return least <= most
          ? new ReferenceNarrowing(dtype, least, most)
          : new ReferenceNarrowing(dtype, nearest, nearest);
    }
    double largest = Rounding.largest(dtype);
    if (distribution instanceof Distribution.Parametric parametric) {
      double positive = dtype == DType.FLOAT16 ? 0x1p-24 : 0x1p-126;
      return switch (parametric.family()) {
        case LOG_NORMAL, GAMMA, CHI_SQUARED, DIRICHLET ->
            new ReferenceNarrowing(dtype, positive, largest);
        case BETA -> new ReferenceNarrowing(dtype, positive, below(dtype, 1));
        default -> new ReferenceNarrowing(dtype, -largest, largest);
      };
    }
    return new ReferenceNarrowing(dtype, -largest, largest);
  }

  /** Takes and gives {@link Elements bits}. */
  long bits(long wide) {
    double value = dtype.isFloat() ? Float.intBitsToFloat((int) wide) : (double) wide;
    return Elements.bitsOf(dtype, Math.min(Math.max(value, least), most));
  }

  private static double roundedDown(DType dtype, double value) {
    double nearest = NarrowFloat.of(dtype).round(value);
    return nearest > value ? below(dtype, nearest) : nearest;
  }

  private static double below(DType dtype, double value) {
    return Elementary.nextAfter(dtype, value, -INFINITY);
  }
}
