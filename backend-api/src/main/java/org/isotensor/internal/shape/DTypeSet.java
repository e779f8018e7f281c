package org.isotensor.internal.shape;

import org.isotensor.DType;

/** The dtypes that an operation, or its kernel, takes. */
public enum DTypeSet {
  ANY("any dtype"),
  NUMBERS("a float or integer dtype"),
  FLOATS("a float dtype"),
  INTEGERS("an integer dtype"),
  BOOLS("bool"),
  /** Those that the bitwise operations take. */
  BITS("an integer dtype or bool"),
  /** Those in which sums are kept. */
  TOTALS("a float dtype or int64");

  private final String description;

  DTypeSet(String description) {
    this.description = description;
  }

  public boolean contains(DType dtype) {
    return switch (this) {
      case ANY -> true;
      case NUMBERS -> dtype.isFloat() || dtype.isInteger();
      case FLOATS -> dtype.isFloat();
      case INTEGERS -> dtype.isInteger();
      case BOOLS -> dtype == DType.BOOL;
      case BITS -> dtype.isInteger() || dtype == DType.BOOL;
      case TOTALS -> dtype.isFloat() || dtype == DType.INT64;
    };
  }

  /** Refuses a tensor of any other dtype. */
  public void check(String op, String argument, DType dtype) {
    if (!contains(dtype)) {
      throw Checks.invalid(op, argument, dtype, description + "; use cast");
    }
  }
}
