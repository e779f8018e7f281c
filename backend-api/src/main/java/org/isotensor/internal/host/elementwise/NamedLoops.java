package org.isotensor.internal.host.elementwise;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.ElementFunction;

/**
 * The functions that are known by name. One without a loop for float32 is computed in double
 * precision, and rounded once.
 */
public final class NamedLoops {
  private static final double LN_2 = StrictMath.log(2);

  private NamedLoops() {}

  public static void apply(
      Workers workers, ElementFunction function, List<Elements> operands, Elements result) {
    double[] numbers = new double[numberCount(function)];
    Elements[] tensors = new Elements[operands.size() - numbers.length];
    for (int i = 0; i < operands.size(); i++) {
      if (i < tensors.length) {
        tensors[i] = operands.get(i);
      } else {
        operands.get(i).widened().read(0, numbers, i - tensors.length, 1);
      }
    }
    routine(function, result.dtype(), numbers).apply(workers, result, tensors);
  }

  /** Returns how many of a function's operands, which come last, are single numbers. */
  public static int numberCount(ElementFunction function) {
    return switch (function.name()) {
      case "elu", "eluGradient", "leakyRelu", "leakyReluGradient", "polygamma" -> 1;
      case "clip", "clipGradient" -> 2;
      default -> 0;
    };
  }

  /** Returns a routine that takes the operands before those numbers. */
  public static Routine routine(ElementFunction function, DType stored, double[] numbers) {
    DType dtype = ElementType.computedIn(stored);
    String name = function.name();
    if (dtype.isInteger()) {
      return BitLoops.ofIntegers(name);
    }
    Routine floats = dtype == DType.FLOAT32 ? FloatActivations.routine(name, numbers) : null;
    if (floats != null) {
      return floats;
    }
    return switch (name) {
      case "expm1" -> unary(StrictMath::expm1);
      case "log2" -> unary(NamedLoops::log2);
      case "rsqrt" -> unary(x -> 1 / Math.sqrt(x));
      case "atan2" -> binary(StrictMath::atan2);
      case "hypot" -> binary(ScalarMath::hypot);
      case "logAddExp" -> binary(ScalarMath::logAddExp);
      case "asinh" -> unary(InverseHyperbolic::asinh);
      case "acosh" -> unary(InverseHyperbolic::acosh);
      case "atanh" -> unary(InverseHyperbolic::atanh);
      case "lgamma" -> unary(Gamma::lgamma);
      case "digamma" -> unary(Gamma::digamma);
      case "polygamma" -> unary(new Polygamma((int) numbers[0]));
      case "erfc" -> unary(ErrorFunction::erfc);
      case "erfInv" -> unary(ErrorFunction::erfInv);
      case "trunc" -> BitLoops.trunc();
      case "copySign" -> BitLoops.copySign(dtype);
      case "nextAfter" -> BitLoops.nextAfter(stored);
      case "clip" -> unary(x -> Math.min(Math.max(x, numbers[0]), numbers[1]));
      case "leakyRelu" -> unary(x -> Math.max(x, 0) + Math.min(x, 0) * numbers[0]);
      case "elu" -> unary(x -> x > 0 ? x : StrictMath.expm1(x) * numbers[0]);
      case "gelu" -> unary(DoubleActivations::gelu);
      case "geluTanh" -> unary(DoubleActivations::geluTanh);
      case "silu" -> unary(x -> x * ScalarMath.sigmoid(x));
      case "reluGradient" -> binary((g, y) -> y <= 0 ? 0 : g);
      case "clipGradient" ->
          binary((g, x) -> DoubleActivations.shareOfClip(g, x, numbers[0], numbers[1]));
      case "leakyReluGradient" -> binary((g, x) -> x > 0 ? g : g * numbers[0]);
      case "eluGradient" -> binary((g, x) -> x > 0 ? g : g * (DoubleExp.exp(x) * numbers[0]));
      case "geluGradient" -> binary((g, x) -> g * DoubleActivations.slopeOfGelu(x));
      case "geluTanhGradient" -> binary((g, x) -> g * DoubleActivations.slopeOfGeluTanh(x));
      case "siluGradient" -> binary((g, x) -> g * DoubleActivations.slopeOfSilu(x));
      case "sigmoidGradient" -> binary((g, y) -> g * (y * (1 - y)));
      case "tanhGradient" -> binary((g, y) -> g * ((1 - y) * (y + 1)));
      case "softplusGradient" -> binary((g, x) -> g * ScalarMath.sigmoid(x));
      default -> throw Elementwise.undefined(function, "the host");
    };
  }

  private static Routine unary(DoubleUnaryOperator function) {
    return Routine.unary(Elementwise.COSTLY, DType.FLOAT64, UnaryLoops.each(function));
  }

  private static Routine binary(DoubleBinaryOperator function) {
    return Routine.binary(Elementwise.COSTLY, DType.FLOAT64, BinaryLoops.eachDouble(function));
  }

  /** Takes the nearest power of two out first, so that such a power gives a whole number. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x * Math.sqrt(2));
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }
}
