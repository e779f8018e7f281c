package org.isotensor.internal.host.product;

import org.isotensor.internal.parallel.Simd;

/**
 * One way to multiply a block. The elements of {@code factors} are used one at a time, and the rows
 * of {@code lanes} side by side. Every route gives the bits that {@link Matmul} defines.
 */
interface Route {
  /** The terms of one chain of fused multiply-adds. */
  int CHAIN = 256;

  int mostRows();

  int mostColumns(int rows);

  /**
   * Estimates the processor's cycles, only in order to choose a route. They are infinite for
   * operands that it does not take.
   */
  double cost(Sheet factors, Sheet lanes);

  /** Overwrites {@code totals}, which has dense rows in an array. */
  void multiply(Sheet factors, Sheet lanes, Sheet totals, Workspace space);

  /** Estimates the cycles that it takes to copy a sheet into dense rows. */
  static double costOfCopy(Sheet sheet) {
    return costOfWidening(sheet)
        + (sheet.hasDenseRows()
            ? sheet.rows() * (10 + 0.15 * sheet.columns())
            : 1.3 * sheet.rows() * sheet.columns());
  }

  /** As {@link #costOfCopy}, for a route that reads dense rows of an array where they lie. */
  static double costOfDenseRows(Sheet sheet) {
    return sheet.hasDenseRows() && !sheet.isWidened() ? 0 : costOfCopy(sheet);
  }

  private static double costOfWidening(Sheet sheet) {
    return sheet.isWidened() ? (Simd.IS_USABLE ? 0.15 : 1) * sheet.rows() * sheet.columns() : 0;
  }
}
