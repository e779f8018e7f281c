package org.isotensor.tck.internal.compute.reference;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;
import org.isotensor.DType;

/** The references of the activation functions, of their gradients, and of dropout. */
public final class Activation {
  /** Past this magnitude, the slope of geluTanh is 0 or 1, and its formula may overflow. */
  private static final double SATURATED = 100;

  private static final double CUBIC = 0.044715;
  private static final double TWICE_THE_SCALE = 2 * Math.sqrt(2 / Math.PI);

  /** A gradient of an activation's input, given that input and the gradient of the result. */
  @FunctionalInterface
  public interface Gradient {
    Expected of(Dense x, Dense upstream);
  }

  public static final Gradient OF_RELU = masked((dtype, x) -> x <= 0 ? 0 : 1);
  public static final Gradient OF_SIGMOID = smooth(x -> sigmoid(x) * sigmoid(-x));
  public static final Gradient OF_TANH = smooth(x -> 4 * sigmoid(2 * x) * sigmoid(-2 * x));
  public static final Gradient OF_SOFTPLUS = smooth(Activation::sigmoid);
  public static final Gradient OF_SILU = smooth(x -> sigmoid(x) + x * sigmoid(x) * sigmoid(-x));
  public static final Gradient OF_GELU =
      smooth(x -> normalShareBelow(x) + x * StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI));
  public static final Gradient OF_GELU_TANH = smooth(Activation::slopeOfGeluTanh);

  @FunctionalInterface
  private interface Curve {
    double at(DType dtype, double x);
  }

  private Activation() {}

  public static Expected gelu(Dense x) {
    return gated(x, Activation::normalShareBelow, 12);
  }

  public static Expected geluTanh(Dense x) {
    return gated(x, v -> sigmoid(logit(v)), 14);
  }

  public static Expected silu(Dense x) {
    return each(
        x,
        (dtype, v) -> v * sigmoid(v),
        (dtype, v) ->
            Math.abs(v)
                * (20 * Rounding.unit(dtype) * sigmoid(v) + Rounding.smallestNormal(dtype)));
  }

  public static Expected leakyRelu(Dense x, double slope) {
    return each(x, (dtype, v) -> v > 0 ? v : v * Rounding.round(dtype, slope), (dtype, v) -> 0);
  }

  public static Expected elu(Dense x, double alpha) {
    Curve curve = (dtype, v) -> v > 0 ? v : StrictMath.expm1(v) * Rounding.round(dtype, alpha);
    return each(
        x,
        curve,
        (dtype, v) -> v > 0 ? 0 : 20 * Rounding.unit(dtype) * Math.abs(curve.at(dtype, v)));
  }

  /** Takes a mask of ones and zeros. */
  public static Expected dropout(Dense x, Dense mask, double rate) {
    double scale = rate == 1 ? 0 : Rounding.round(x.dtype(), 1 / (1 - rate));
    return Expected.exact(
        Dense.ofReals(x.dtype(), x.dims(), i -> x.real(i) * (mask.real(i) * scale)));
  }

  public static Gradient ofLeakyRelu(double slope) {
    return (x, upstream) ->
        Expected.equal(
            Dense.ofReals(
                x.dtype(),
                x.dims(),
                i -> upstream.real(i) * (x.real(i) > 0 ? 1 : Rounding.round(x.dtype(), slope))));
  }

  public static Gradient ofElu(double alpha) {
    return smooth(x -> x > 0 ? 1 : alpha * StrictMath.exp(x), Math.max(1, Math.abs(alpha)));
  }

  public static Gradient ofClip(double min, double max) {
    return masked(
        (dtype, x) -> {
          double low = Rounding.round(dtype, min);
          double high = Rounding.round(dtype, max);
          return x < low || x > high ? 0 : x == low || x == high ? 0.5 : 1;
        });
  }

  /** Where the slope is 0, so is the gradient, whatever arrives. */
  private static Gradient masked(Curve slope) {
    return (x, upstream) ->
        Expected.equal(
            Dense.ofReals(
                x.dtype(),
                x.dims(),
                i -> {
                  double share = slope.at(x.dtype(), x.real(i));
                  return share == 0 ? 0 : share * upstream.real(i);
                }));
  }

  private static Gradient smooth(DoubleUnaryOperator slope) {
    return smooth(slope, 1);
  }

  private static Gradient smooth(DoubleUnaryOperator slope, double height) {
    return (x, upstream) ->
        Expected.within(
            x.dtype(),
            x.dims(),
            i -> {
              double g = upstream.real(i);
              double reach = 1 + Math.min(Math.abs(x.real(i)), 40);
              double bound = 64 * Rounding.unit(x.dtype()) * reach * height * Math.abs(g);
              return new Estimate(g * slope.applyAsDouble(x.real(i)), bound);
            });
  }

  /** Returns x times a gate from 0 to 1, within so many roundings of x. */
  private static Expected gated(Dense x, DoubleUnaryOperator gate, int roundings) {
    return each(
        x,
        (dtype, v) -> v * gate.applyAsDouble(v),
        (dtype, v) -> roundings * Rounding.unit(dtype) * Math.abs(v));
  }

  private static Expected each(Dense x, Curve value, Curve bound) {
    DType dtype = x.dtype();
    return Expected.within(
        dtype, x.dims(), i -> new Estimate(value.at(dtype, x.real(i)), bound.at(dtype, x.real(i))));
  }

  private static double slopeOfGeluTanh(double x) {
    if (Double.isFinite(x) && Math.abs(x) > SATURATED) {
      return x > 0 ? 1 : 0;
    }
    double gate = sigmoid(logit(x));
    return gate + x * gate * sigmoid(-logit(x)) * TWICE_THE_SCALE * (1 + 3 * CUBIC * x * x);
  }

  /** The gate of geluTanh is the sigmoid of this, which does not cancel as 1 + tanh does. */
  private static double logit(double x) {
    return TWICE_THE_SCALE * (x + CUBIC * x * x * x);
  }

  private static double normalShareBelow(double x) {
    return Erfc.value(-x / Math.sqrt(2)) / 2;
  }

  static double sigmoid(double x) {
    return StrictMath.exp(Math.min(x, 0)) / (1 + StrictMath.exp(-Math.abs(x)));
  }
}
