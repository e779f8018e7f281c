package org.isotensor.internal.host.product;

/**
 * One way to multiply a block. The elements of {@code factors} are used one at a time, and the rows
 * of {@code lanes} side by side. Every route gives the bits that {@link Matmul} defines.
 */
interface Route {
  /** The terms of one chain of fused multiply-adds. */
  int CHAIN = 256;

  int mostRows();

  int mostColumns(int rows);

  /** Estimates the processor's cycles, only in order to choose a route. */
  double cost(Sheet factors, Sheet lanes);

  /** Overwrites {@code totals}, which has dense rows in an array. */
  void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space);

  /** Estimates the cycles that it takes to copy a sheet into dense rows. */
  static double costOfCopy(Sheet sheet) {
    return sheet.hasDenseRows()
        ? sheet.rows() * (10 + 0.15 * sheet.columns())
        : 1.3 * sheet.rows() * sheet.columns();
  }
}
