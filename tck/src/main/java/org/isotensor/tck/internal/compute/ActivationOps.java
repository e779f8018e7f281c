package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Activation;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Unary;
import org.isotensor.tck.internal.random.Reference;

/** The activations, their gradients and dropout, each paired with its reference. */
public final class ActivationOps {
  public static final Op GELU_TANH = Op.of("geluTanh", Tensor::geluTanh, Activation::geluTanh);
  public static final Op SILU = Op.of("silu", Tensor::silu, Activation::silu);

  /** One for each backward kernel. Each takes the input, and the gradient of the result. */
  public static final List<Op> GRADIENTS =
      List.of(
          gradient(ElementwiseOps.of(Unary.RELU), Activation.OF_RELU),
          gradient(ElementwiseOps.of(Unary.SIGMOID), Activation.OF_SIGMOID),
          gradient(ElementwiseOps.of(Unary.TANH), Activation.OF_TANH),
          gradient(ElementwiseOps.of(Unary.SOFTPLUS), Activation.OF_SOFTPLUS),
          gradient(ElementwiseOps.GELU, Activation.OF_GELU),
          gradient(GELU_TANH, Activation.OF_GELU_TANH),
          gradient(SILU, Activation.OF_SILU),
          gradient(leakyRelu(0.2), Activation.ofLeakyRelu(0.2)),
          gradient(elu(1.5), Activation.ofElu(1.5)),
          gradient(ElementwiseOps.clip(0, 2.5), Activation.ofClip(0, 2.5)));

  private ActivationOps() {}

  public static Op leakyRelu(double slope) {
    return Op.of("leakyRelu", x -> x.leakyRelu(slope), x -> Activation.leakyRelu(x, slope))
        .given(slope);
  }

  public static Op elu(double alpha) {
    return Op.of("elu", x -> x.elu(alpha), x -> Activation.elu(x, alpha)).given(alpha);
  }

  static Op dropout(double rate, Seed seed) {
    return Op.of(
            "dropout",
            x -> x.dropout(rate, seed),
            x -> Activation.dropout(x, mask(x, rate, seed), rate))
        .given(rate, seed);
  }

  static Op gradient(Op forward, Activation.Gradient reference) {
    return LayerOps.gradient(
        forward, 0, operands -> reference.of(operands.get(0), operands.get(1)));
  }

  private static Dense mask(Dense x, double rate, Seed seed) {
    return Dense.of(
        Reference.values(Distribution.bernoulli(1 - rate), x.dtype(), seed, x.size()), x.dims());
  }
}
