package org.isotensor.internal.host.elementwise;

import java.util.function.LongPredicate;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/** Refuses integers that have no result, where they arise only inside a fused function. */
public final class Screens {
  private Screens() {}

  /** Returns a routine that copies the integers which an operation takes; null if it takes all. */
  public static @Nullable Routine ofRightOperand(BinaryOp op) {
    return switch (op) {
      case FLOOR_DIV -> screen("a divisor of floorDiv", n -> n != 0, "one other than zero");
      case MOD -> screen("a divisor of mod", n -> n != 0, "one other than zero");
      case POW -> screen("an exponent of pow", n -> n >= 0, "one of 0 or more");
      default -> null;
    };
  }

  private static Routine screen(String operand, LongPredicate isTaken, String expected) {
    return Routine.<long[]>unary(
        Elementwise.CHEAP,
        DType.INT64,
        (x, out, from, to) -> {
          for (int i = from; i < to; i++) {
            if (!isTaken.test(x[i])) {
              throw new ArithmeticException(
                  "fuse: " + operand + " is the integer " + x[i] + ", expected " + expected);
            }
            out[i] = x[i];
          }
        });
  }
}
