package org.isotensor.internal.generator;

import org.isotensor.DType;

/**
 * One variable of a formula, with a value for each element of a tile, and the stream's arithmetic
 * in one float dtype. Each operation changes this column and returns it. An operand has the same
 * dtype and at least as many values, and a number is first rounded to the dtype.
 */
public abstract sealed class Column permits FloatColumn, DoubleColumn {
  int size;

  Column() {}

  public static Column of(DType dtype, int capacity) {
    return StreamDTypes.isSingle(dtype) ? new FloatColumn(capacity) : new DoubleColumn(capacity);
  }

  /** Returns the {@code float[]} or {@code double[]} that begins with the values. */
  public abstract Object array();

  public final int size() {
    return size;
  }

  /** Sets the number of values, which the caller writes. */
  public final Column resize(int count) {
    size = count;
    return this;
  }

  public final Column copy(Column other) {
    System.arraycopy(other.array(), 0, array(), 0, other.size);
    return resize(other.size);
  }

  public abstract double get(int i);

  public abstract void set(int i, double value);

  /** Returns the least positive number that is not subnormal. */
  public abstract double tiny();

  /** Returns the greatest finite number. */
  public abstract double huge();

  /** Returns half the distance between two uniform values. */
  public abstract double halfStep();

  public final Column add(double term) {
    return add(term, 0, size);
  }

  /** Adds to the values from the index {@code from} to just before {@code to}. */
  public abstract Column add(double term, int from, int to);

  public abstract Column mul(double factor);

  /** Multiplies, rounds, and adds. */
  public abstract Column scale(double factor, double term);

  public abstract Column scale(Column factors, Column terms);

  public abstract Column add(Column terms);

  public abstract Column sub(Column terms);

  public abstract Column mul(Column factors);

  public abstract Column div(Column divisors);

  public abstract Column max(Column others);

  public abstract Column clamp(double least, double most);

  public abstract Column abs();

  public abstract Column sqrt();

  /** Takes the negated logarithms of positive numbers that are not subnormal. */
  public abstract Column minusLog();

  /** Gives 0 for a result near or below {@link #tiny}. */
  public abstract Column exp();

  /** Takes the sines of angles from -1/4 to 1/4 of a turn. */
  public abstract Column sine();
}
