package org.isotensor.tck.internal.coverage;

import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;

/**
 * One tensor that an operation takes.
 *
 * @param pattern its shape for {@link Size#dims}, or empty if it has none that letters can spell
 * @param domain brings drawn values to those that the operation takes
 */
record Input(
    Role role, String pattern, Function<Size, int[]> shape, BiFunction<Dense, Size, Dense> domain) {
  private static final int MOST_EXPONENT = 63;

  enum Role {
    VALUES,
    /** Integers among them are neither 0 nor -1, which never reach an engine. */
    DIVISORS,
    /** Integers among them are small and not negative. */
    EXPONENTS,
    /** Floats from a part of the range, which another kernel's result may miss. */
    LIMITED,
    MASK,
    INDICES,
    /** Only gives its backend and dtype. */
    EXAMPLE
  }

  Input(Role role, String pattern, Function<Size, int[]> shape) {
    this(role, pattern, shape, (x, size) -> x);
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

  static Input mask(Function<Size, int[]> shape) {
    return new Input(Role.MASK, "", shape);
  }

  static Input indices(String pattern) {
    return indices(pattern, 'n');
  }

  /** Returns positions along an axis. */
  static Input indices(String pattern, char axis) {
    return new Input(
        Role.INDICES,
        pattern,
        size -> size.dims(pattern),
        (x, size) -> Dense.ofIntegers(x.dtype(), x.dims(), i -> x.cell(i) % size.length(axis)));
  }

  static Input example() {
    return of(Role.EXAMPLE, "");
  }

  /** Returns this input with a function applied to each value, such as one that drops the sign. */
  Input limited(DoubleUnaryOperator limit) {
    return new Input(
        Role.LIMITED,
        pattern,
        shape,
        (x, size) -> Dense.ofReals(x.dtype(), x.dims(), i -> limit.applyAsDouble(x.real(i))));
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
    return switch (role) {
      case VALUES, MASK -> true;
      case DIVISORS, EXPONENTS -> variant.isFloat();
      case LIMITED, INDICES, EXAMPLE -> false;
    };
  }

  Dense draw(DType variant, Size size, Filling filling, RandomGenerator random) {
    DType dtype = dtype(variant);
    int[] dims = dims(size);
    if (role == Role.INDICES) {
      return domain.apply(
          Dense.ofIntegers(dtype, dims, i -> random.nextInt(Integer.MAX_VALUE)), size);
    }
    Dense x = filling.draw(dtype, dims, random);
    if (role == Role.DIVISORS && !dtype.isFloat()) {
      return Dense.ofCells(dtype, dims, i -> x.cell(i) == 0 || x.cell(i) == -1 ? 2 : x.cell(i));
    }
    if (role == Role.EXPONENTS && !dtype.isFloat()) {
      return Dense.ofCells(dtype, dims, i -> x.cell(i) & MOST_EXPONENT);
    }
    return domain.apply(x, size);
  }
}
