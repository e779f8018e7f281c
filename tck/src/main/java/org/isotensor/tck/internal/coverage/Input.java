package org.isotensor.tck.internal.coverage;

import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;

/**
 * One tensor that an operation takes.
 *
 * @param pattern its shape for {@link Size#dims}, or empty if it has none that letters can spell
 */
record Input(Role role, String pattern, Function<Size, int[]> shape) {
  private static final int MOST_EXPONENT = 63;

  enum Role {
    VALUES,
    /** Integers among them are neither 0 nor -1, which never reach an engine. */
    DIVISORS,
    /** Integers among them are small and not negative. */
    EXPONENTS,
    MASK,
    /** Into the axis {@code n}. */
    INDICES,
    /** Only gives its backend and dtype. */
    EXAMPLE
  }

  static Input of(Role role, String pattern) {
    return new Input(role, pattern, size -> size.dims(pattern));
  }

  static Input values(String pattern) {
    return of(Role.VALUES, pattern);
  }

  static Input values(Function<Size, int[]> shape) {
    return new Input(Role.VALUES, "", shape);
  }

  static Input mask(String pattern) {
    return of(Role.MASK, pattern);
  }

  static Input indices(String pattern) {
    return of(Role.INDICES, pattern);
  }

  static Input example() {
    return of(Role.EXAMPLE, "");
  }

  int[] dims(Size size) {
    return shape.apply(size);
  }

  /** Returns its dtype in a variant of the given one. */
  DType dtype(DType variant) {
    return switch (role) {
      case MASK -> DType.BOOL;
      case INDICES -> DType.INT32;
      default -> variant;
    };
  }

  /** Says whether the kernel gets it as a tensor. */
  boolean isOperand() {
    return role != Role.INDICES && role != Role.EXAMPLE;
  }

  /** Says whether it is an operand that may hold any values. */
  boolean takesAnything(DType variant) {
    return role == Role.VALUES || role == Role.MASK || (isOperand() && variant.isFloat());
  }

  Dense draw(DType variant, Size size, Filling filling, RandomGenerator random) {
    DType dtype = dtype(variant);
    int[] dims = dims(size);
    if (role == Role.INDICES) {
      return Dense.ofIntegers(dtype, dims, i -> random.nextInt(size.length('n')));
    }
    Dense x = filling.draw(dtype, dims, random);
    if (role == Role.DIVISORS && !dtype.isFloat()) {
      return Dense.ofCells(dtype, dims, i -> x.cell(i) == 0 || x.cell(i) == -1 ? 2 : x.cell(i));
    }
    if (role == Role.EXPONENTS && !dtype.isFloat()) {
      return Dense.ofCells(dtype, dims, i -> x.cell(i) & MOST_EXPONENT);
    }
    return x;
  }
}
