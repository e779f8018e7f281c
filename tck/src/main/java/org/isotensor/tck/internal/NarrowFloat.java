package org.isotensor.tck.internal;

import org.isotensor.DType;

/**
 * A 16-bit float format, from its definition: a sign, a biased exponent and a fraction. It rounds
 * with arithmetic on numbers, and shares nothing with the conversions that it checks.
 */
public enum NarrowFloat {
  FLOAT16(5, 10),
  BFLOAT16(8, 7);

  private static final int SIGN = 0x8000;
  private static final int DOUBLE_FRACTION_BITS = 52;

  private final int fractionBits;
  private final int bias;
  private final int infinity;

  NarrowFloat(int exponentBits, int fractionBits) {
    this.fractionBits = fractionBits;
    this.bias = (1 << (exponentBits - 1)) - 1;
    this.infinity = ((1 << exponentBits) - 1) << fractionBits;
  }

  /** Returns the format of {@code FLOAT16} or {@code BFLOAT16}. */
  public static NarrowFloat of(DType dtype) {
    return switch (dtype) {
      case FLOAT16 -> FLOAT16;
      case BFLOAT16 -> BFLOAT16;
      default -> throw new IllegalArgumentException(dtype + " is no 16-bit float");
    };
  }

  /** Returns the bits of infinity. All lower bits are those of finite numbers, in their order. */
  public int infinity() {
    return infinity;
  }

  /** Returns the number that some bits stand for. A NaN keeps its sign and its fraction. */
  public double value(int bits) {
    int magnitude = bits & (SIGN - 1);
    boolean isNegative = (bits & SIGN) != 0;
    if (magnitude < infinity) {
      return isNegative ? -finite(magnitude) : finite(magnitude);
    }
    long limit = Double.doubleToLongBits((isNegative ? -1 : 1) * Double.POSITIVE_INFINITY);
    long fraction = (long) magnitude - infinity;
    return Double.longBitsToDouble(limit | fraction << (DOUBLE_FRACTION_BITS - fractionBits));
  }

  /** Returns the point half-way from the finite, positive number with these bits to the next. */
  public double tieAbove(int bits) {
    return (finite(bits) + finite(bits + 1)) / 2;
  }

  /** Returns the bits of the nearest number, and of the even one at a tie. */
  public int bits(double value) {
    long wide = Double.doubleToRawLongBits(value);
    int sign = wide < 0 ? SIGN : 0;
    if (Double.isNaN(value)) {
      int fraction = (int) (wide >> (DOUBLE_FRACTION_BITS - fractionBits)) & (one() - 1);
      return sign | infinity | (fraction == 0 ? one() / 2 : fraction);
    }
    int exponent = Math.max(Math.getExponent(value), 1 - bias);
    if (exponent > bias) {
      return sign | infinity;
    }
    // A carry out of the fraction raises the exponent, at last to that of infinity.
    int steps = (int) Math.rint(Math.abs(value) * powerOfTwo(fractionBits - exponent));
    return sign | ((exponent + bias - 1) * one() + steps);
  }

  /** As {@link #bits(double)}, without rounding to a double first. */
  public int bits(long value) {
    // Read as unsigned, this is right for the least long too.
    long magnitude = value < 0 ? -value : value;
    int dropped = Long.SIZE - Long.numberOfLeadingZeros(magnitude) - (fractionBits + 1);
    if (dropped <= 0) {
      return bits((double) value);
    }
    long steps = magnitude >>> dropped;
    long rest = magnitude - (steps << dropped);
    long half = 1L << (dropped - 1);
    boolean isUp = rest > half || (rest == half && steps % 2 == 1);
    return bits(Long.signum(value) * (double) (isUp ? steps + 1 : steps) * powerOfTwo(dropped));
  }

  /** Returns the nearest number of this format. */
  public double round(double value) {
    return value(bits(value));
  }

  /** Reads the bits of infinity as the power of two that would follow the largest number. */
  private double finite(int magnitude) {
    int exponent = magnitude >> fractionBits;
    int steps = (magnitude & (one() - 1)) + (exponent == 0 ? 0 : one());
    return steps * powerOfTwo(Math.max(exponent, 1) - bias - fractionBits);
  }

  /** The implicit leading digit, in units of the last place. */
  private int one() {
    return 1 << fractionBits;
  }

  private static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << DOUBLE_FRACTION_BITS);
  }
}
