package org.isotensor.internal.host.elementwise;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.ElementFunction;

/** The functions that are known by name. Each is computed in double precision, and rounded once. */
public final class NamedLoops {
  private static final double LN_2 = StrictMath.log(2);

  private NamedLoops() {}

  public static void apply(
      Workers workers, ElementFunction function, List<Elements> operands, Elements result) {
    Elements x = operands.get(0).widened();
    if (operands.size() == 1) {
      Elementwise.map(
          workers, Elementwise.COSTLY, UnaryLoops.each(unary(function)), x, result.widened());
    } else {
      Elementwise.map(
          workers,
          Elementwise.COSTLY,
          BinaryLoops.eachDouble(binary(function)),
          x,
          operands.get(1).widened(),
          result.widened());
    }
  }

  private static DoubleUnaryOperator unary(ElementFunction function) {
    return switch (function.name()) {
      case "expm1" -> StrictMath::expm1;
      case "log2" -> NamedLoops::log2;
      case "rsqrt" -> x -> 1 / Math.sqrt(x);
      default -> throw Elementwise.undefined(function, "one operand");
    };
  }

  private static DoubleBinaryOperator binary(ElementFunction function) {
    return switch (function.name()) {
      case "atan2" -> StrictMath::atan2;
      default -> throw Elementwise.undefined(function, "two operands");
    };
  }

  /** Takes the nearest power of two out first, so that such a power gives a whole number. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x * Math.sqrt(2));
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }
}
