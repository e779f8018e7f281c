package org.isotensor.internal.ops;

import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.transfer.Downloads;

/**
 * Examines integer operands on the host, since engines answer some of them by ending the process.
 */
final class IntegerScreens {
  private IntegerScreens() {}

  /** Refuses 0. An engine gets no -1, by which native division of the smallest integer traps. */
  static boolean divisors(String op, Value divisors) {
    boolean[] safe = {true};
    Downloads.forEachInteger(
        op,
        divisors,
        (index, value) -> {
          if (value == 0) {
            throw undefined(op, index, value, "an integer divisor other than zero");
          }
          safe[0] &= value != -1;
        });
    return safe[0];
  }

  static boolean exponents(String op, Value exponents) {
    Downloads.forEachInteger(
        op,
        exponents,
        (index, value) -> {
          if (value < 0) {
            throw undefined(op, index, value, "an integer exponent of 0 or more");
          }
        });
    return true;
  }

  private static ArithmeticException undefined(String op, int index, long value, String expected) {
    return new ArithmeticException(
        op + ": element " + index + " of other is " + value + ", expected " + expected);
  }
}
