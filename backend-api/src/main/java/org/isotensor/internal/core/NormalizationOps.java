package org.isotensor.internal.core;

import java.util.function.UnaryOperator;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Kernels;

/** Softmax, the normalizations and GELU: larger operations that are built from the primitives. */
final class NormalizationOps {
  private static final double SMALLEST_SQUARED_NORM = 1e-12;
  private static final double ROOT_HALF = 0.7071067811865476;

  private NormalizationOps() {}

  static CoreTensor softmax(CoreTensor x, int axis) {
    CoreTensor y =
        alongAxis(
            "softmax",
            x,
            axis,
            Kernels::softmax,
            shifted -> {
              CoreTensor powers = shifted.exp();
              return powers.div(powers.sumKeepDims(axis));
            });
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, y, (g, p) -> p.mul(g.sub(g.mul(p).sumKeepDims(axis))));
    }
    return y;
  }

  static CoreTensor logSoftmax(CoreTensor x, int axis) {
    CoreTensor y =
        alongAxis(
            "logSoftmax",
            x,
            axis,
            Kernels::logSoftmax,
            shifted -> shifted.sub(shifted.exp().sumKeepDims(axis).log()));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, y, (g, logP) -> g.sub(logP.exp().mul(g.sumKeepDims(axis))));
    }
    return y;
  }

  static CoreTensor l2Normalize(CoreTensor x, int axis) {
    checkFloatAxis("l2Normalize", x, axis);
    return x.core.compose(
        () -> x.div(x.square().sumKeepDims(axis).maximum(SMALLEST_SQUARED_NORM).sqrt()));
  }

  static CoreTensor layerNorm(CoreTensor x, int axis, double epsilon) {
    String op = "layerNorm";
    checkFloatAxis(op, x, axis);
    if (!Double.isFinite(epsilon) || epsilon < 0) {
      throw Checks.invalid(op, "epsilon", epsilon, "a finite number, 0 or more");
    }
    try (CoreScope scope = new CoreScope(x.core)) {
      CoreTensor centered = x.core.composeUnrecorded(() -> x.sub(x.meanKeepDims(axis)));
      CoreTensor deviation =
          x.core.compose(() -> centered.square().meanKeepDims(axis).add(epsilon).sqrt());
      CoreTensor y = centered.div(deviation);
      Derivation derivation = x.core.derive(y, x);
      if (derivation != null) {
        derivation.from(
            x,
            y,
            deviation,
            (g, normal, sigma) ->
                g.sub(g.meanKeepDims(axis))
                    .sub(normal.mul(g.mul(normal).meanKeepDims(axis)))
                    .div(sigma));
      }
      return scope.keepResult(y);
    }
  }

  static CoreTensor layerNorm(CoreTensor x, Tensor scale, Tensor bias, double epsilon) {
    String op = "layerNorm";
    Shape affine =
        Broadcast.shapeOf(
            op,
            Checks.like(op, x, "scale", scale).shape(),
            Checks.like(op, x, "bias", bias).shape());
    x.core.checkResult(op, x.dtype(), Broadcast.shapeOf(op, x.shape(), affine));
    return x.core.compose(() -> layerNorm(x, -1, epsilon).mul(scale).add(bias));
  }

  static CoreTensor gelu(CoreTensor x) {
    Checks.floats("gelu", x);
    return x.core.compose(() -> x.mul(0.5).mul(x.mul(ROOT_HALF).erf().add(1)));
  }

  /** Runs the engine's kernel, or else {@code composition} on {@code x} less its maximum. */
  private static CoreTensor alongAxis(
      String op,
      CoreTensor x,
      int axis,
      Launch.UnaryKernel kernel,
      UnaryOperator<CoreTensor> composition) {
    Shape lanes = Shapes.around(x.shape(), checkFloatAxis(op, x, axis));
    return Launch.like(x, op, x.shape(), lanes)
        .runOrCompose(
            Launch.bind(x, lanes, kernel), () -> composition.apply(x.sub(x.maxKeepDims(axis))));
  }

  private static int checkFloatAxis(String op, CoreTensor x, int axis) {
    Checks.floats(op, x);
    return Checks.axis(op, x, axis);
  }
}
