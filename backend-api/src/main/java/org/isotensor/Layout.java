package org.isotensor;

/** How a flat sequence of elements maps to a tensor's indices. */
public enum Layout {
  /** The last index varies fastest, as in C and NumPy. The default everywhere. */
  ROW_MAJOR,
  /** The first index varies fastest, as in Fortran, BLAS and MATLAB. */
  COLUMN_MAJOR
}
