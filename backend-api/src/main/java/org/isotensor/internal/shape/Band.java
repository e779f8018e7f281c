package org.isotensor.internal.shape;

/**
 * Neighbouring diagonals of a matrix: the elements whose column less their row is from {@code
 * lowest} to {@code highest}.
 */
public record Band(long lowest, long highest) {
  public static Band upTo(long diagonal) {
    return new Band(Long.MIN_VALUE, diagonal);
  }

  public static Band from(long diagonal) {
    return new Band(diagonal, Long.MAX_VALUE);
  }

  /** Returns how many of a row's columns lie before the band. */
  public int start(int row, int columns) {
    return (int) (row + clamp(lowest, -row, columns - row));
  }

  /** Returns how many of a row's columns lie before the band or in it. */
  public int end(int row, int columns) {
    return (int) (row + clamp(highest, -row - 1, columns - row - 1) + 1);
  }

  private static long clamp(long diagonal, int least, int most) {
    return Math.max(least, Math.min(most, diagonal));
  }
}
