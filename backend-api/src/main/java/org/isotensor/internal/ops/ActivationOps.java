package org.isotensor.internal.ops;

import static org.isotensor.internal.host.elementwise.DoubleActivations.CUBIC;
import static org.isotensor.internal.host.elementwise.DoubleActivations.LINEAR;
import static org.isotensor.internal.host.elementwise.DoubleActivations.PEAK_DENSITY;
import static org.isotensor.internal.host.elementwise.DoubleActivations.ROOT_HALF;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.random.Seed;
import org.isotensor.spi.UnaryOp;

/** The activation functions, and dropout. {@code g} is the gradient of the result {@code y}. */
public interface ActivationOps extends Tensor {
  // Not gt(0), which a NaN would fail.
  Slope RELU_SLOPE = Slope.of("reluGradient", (g, y) -> y.le(0).where(0, g));

  Unary RELU =
      Unary.of(UnaryOp.RELU, FLOATS)
          .onIntegers(x -> x.maximum(0))
          .gradientByExactResult(RELU_SLOPE::apply);

  @Override
  default Tensor relu() {
    return RELU.apply(this);
  }

  Slope LEAKY_RELU_SLOPE =
      new Slope("leakyReluGradient", 1, (g, x, slope) -> x.gt(0).where(g, g.mul(slope[0])));

  Operation LEAKY_RELU = Operation.of("leakyRelu", FLOATS, Tensor::leakyRelu);

  @Override
  default Tensor leakyRelu(double slope) {
    String op = LEAKY_RELU.name();
    return LEAKY_RELU_SLOPE.activate(op, LEAKY_RELU.receiver(this), finite(op, "slope", slope));
  }

  Slope ELU_SLOPE = new Slope("eluGradient", 1, (g, x, alpha) -> shareOfElu(g, x, alpha[0]));

  Operation ELU = Operation.of("elu", FLOATS, Tensor::elu);

  @Override
  default Tensor elu(double alpha) {
    String op = ELU.name();
    return ELU_SLOPE.activate(op, ELU.receiver(this), finite(op, "alpha", alpha));
  }

  /** The side that is not chosen must not overflow, or its zero gradient would become NaN. */
  private static Tensor shareOfElu(Tensor g, Tensor x, double alpha) {
    Tensor isPositive = x.gt(0);
    return isPositive.where(g, g.mul(isPositive.where(0, x).exp().mul(alpha)));
  }

  Slope GELU_SLOPE = Slope.of("geluGradient", (g, x) -> g.mul(slopeOfGelu(x)));

  Unary GELU = Unary.named("gelu", FLOATS).gradientByOperand(GELU_SLOPE::apply);

  @Override
  default Tensor gelu() {
    return GELU.apply(this);
  }

  private static Tensor slopeOfGelu(Tensor x) {
    Tensor density = x.square().mul(-0.5).exp().mul(PEAK_DENSITY);
    return x.mul(ROOT_HALF).erf().add(1).mul(0.5).add(x.mul(density));
  }

  Slope GELU_TANH_SLOPE = Slope.of("geluTanhGradient", (g, x) -> g.mul(slopeOfGeluTanh(x)));

  Unary GELU_TANH = Unary.named("geluTanh", FLOATS).gradientByOperand(GELU_TANH_SLOPE::apply);

  @Override
  default Tensor geluTanh() {
    return GELU_TANH.apply(this);
  }

  private static Tensor slopeOfGeluTanh(Tensor x) {
    Tensor square = x.square();
    Tensor t = square.mul(CUBIC).add(LINEAR).mul(x).tanh();
    Tensor inner = square.mul(3 * CUBIC).add(LINEAR);
    return t.add(1).mul(0.5).mul(t.rsub(1).mul(x).mul(inner).add(1));
  }

  Slope SILU_SLOPE = Slope.of("siluGradient", (g, x) -> g.mul(slopeOfSilu(x)));

  Unary SILU = Unary.named("silu", FLOATS).gradientByOperand(SILU_SLOPE::apply);

  @Override
  default Tensor silu() {
    return SILU.apply(this);
  }

  private static Tensor slopeOfSilu(Tensor x) {
    Tensor gate = x.sigmoid();
    return gate.mul(gate.rsub(1).mul(x).add(1));
  }

  Slope CLIP_SLOPE =
      new Slope("clipGradient", 2, (g, x, bounds) -> shareOfClip(g, x, bounds[0], bounds[1]));

  /** Has a kernel only for floats between two numbers in rising order. */
  Operation CLIP = Operation.of("clip", FLOATS, x -> x.clip(0, 6));

  @Override
  default Tensor clip(Tensor min, Tensor max) {
    String op = CLIP.name();
    Value x = Value.open(op, this);
    Shape bounds =
        Broadcast.shapeOf(op, x.alike(op, "min", min).shape(), x.alike(op, "max", max).shape());
    x.core.checkResult(op, dtype(), Broadcast.shapeOf(op, shape(), bounds));
    return Composition.of(x.core, op, () -> maximum(min).minimum(max));
  }

  @Override
  default Tensor clip(double min, double max) {
    return clipToScalars(min, max);
  }

  @Override
  default Tensor clip(long min, long max) {
    return clipToScalars(min, max);
  }

  private Tensor clipToScalars(Number min, Number max) {
    String op = CLIP.name();
    Value x = Value.open(op, this);
    if (CLIP.hasKernelFor(x) && rounded(op, min) < rounded(op, max)) {
      return CLIP_SLOPE.activate(op, x, rounded(op, min), rounded(op, max));
    }
    try (Value low = Constants.scalarLike(op, x, min);
        Value high = Constants.scalarLike(op, x, max)) {
      return clip(low, high);
    }
  }

  private static Tensor shareOfClip(Tensor g, Tensor x, double min, double max) {
    return x.lt(min).or(x.gt(max)).where(0, x.eq(min).or(x.eq(max)).where(g.mul(0.5), g));
  }

  @Override
  default Tensor dropout(double rate, Seed seed) {
    return Dropout.of(rate, seed).apply(this);
  }

  private double finite(String op, String argument, double number) {
    double rounded = rounded(op, number);
    if (!Double.isFinite(rounded)) {
      throw Checks.invalid(
          op, argument, number, "a number that is finite in " + ElementType.computedIn(dtype()));
    }
    return rounded;
  }

  private double rounded(String op, Number number) {
    return ElementType.of(ElementType.computedIn(dtype())).element(op, number).doubleValue();
  }
}
