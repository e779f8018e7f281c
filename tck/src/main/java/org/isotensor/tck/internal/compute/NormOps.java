package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.Function;
import org.isotensor.BatchNorm;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Norms;
import org.isotensor.tck.internal.compute.reference.Softmaxes;

/**
 * The normalizations and the losses, each paired with its reference. A gradient takes the forward
 * call's operands, and then the upstream gradient.
 */
public final class NormOps {
  private NormOps() {}

  /** A normalization of x, with the scale and the bias that it has. */
  public record Normalizing(Op forward, Function<List<Dense>, Norms> reference) {
    /** Returns the gradient for x (0), the scale (1) or the bias (2). */
    public Op gradient(int operand) {
      return LayerOps.gradient(
          forward, operand, d -> reference.apply(withoutLast(d)).gradient(operand, last(d)));
    }
  }

  public static Normalizing plainLayerNorm(double epsilon) {
    return new Normalizing(AxisOps.layerNorm(-1, epsilon), d -> Norms.layer(d, epsilon));
  }

  public static Normalizing layerNorm(double epsilon) {
    return of(
        "layerNorm",
        t -> t.get(0).layerNorm(t.get(1), t.get(2), epsilon),
        d -> Norms.layer(d, epsilon),
        epsilon);
  }

  public static Normalizing rmsNorm(double epsilon) {
    return of(
        "rmsNorm", t -> t.get(0).rmsNorm(t.get(1), epsilon), d -> Norms.rms(d, epsilon), epsilon);
  }

  public static Normalizing groupNorm(int groups, double epsilon) {
    return of(
        "groupNorm",
        t -> t.get(0).groupNorm(groups, t.get(1), t.get(2), epsilon),
        d -> Norms.group(d, groups, epsilon),
        groups,
        epsilon);
  }

  public static Normalizing batchNorm(double epsilon) {
    return of("batchNorm", part(BatchNorm::output, epsilon), d -> Norms.batch(d, epsilon), epsilon);
  }

  public static Op batchMean(double epsilon) {
    return new Op(
            "batchNorm", "", part(BatchNorm::mean, epsilon), d -> Norms.batch(d, epsilon).means())
        .given(epsilon, "mean");
  }

  public static Op batchVariance(double epsilon) {
    return new Op(
            "batchNorm",
            "",
            part(BatchNorm::variance, epsilon),
            d -> Norms.batch(d, epsilon).variances())
        .given(epsilon, "variance");
  }

  public static Op givenBatchNorm(double epsilon) {
    return new Op(
            "batchNorm",
            "",
            t -> t.get(0).batchNorm(t.get(1), t.get(2), t.get(3), t.get(4), epsilon),
            d -> Norms.given(d, epsilon))
        .given(epsilon, "given statistics");
  }

  public static Op softmaxGradient(int axis) {
    return LayerOps.gradient(
        AxisOps.softmax(axis), 0, d -> new Softmaxes(d.get(0), axis).gradient(last(d)));
  }

  public static Op logSoftmaxGradient(int axis) {
    return LayerOps.gradient(
        AxisOps.logSoftmax(axis), 0, d -> new Softmaxes(d.get(0), axis).logGradient(last(d)));
  }

  public static Op crossEntropy(CrossEntropyOptions options) {
    Function<List<Dense>, Expected> reference =
        d -> Softmaxes.of(d, options).crossEntropy(d.get(1), options);
    return new Op("crossEntropy", "", t -> t.get(0).crossEntropy(t.get(1), options), reference)
        .given(options);
  }

  public static Op crossEntropyGradient(CrossEntropyOptions options) {
    return LayerOps.gradient(
        crossEntropy(options),
        0,
        d -> Softmaxes.of(d, options).crossEntropyGradient(d.get(1), options, last(d)));
  }

  private static Normalizing of(
      String name,
      Function<List<Tensor>, Tensor> call,
      Function<List<Dense>, Norms> reference,
      Object... arguments) {
    return new Normalizing(
        new Op(name, "", call, reference.andThen(Norms::output)).given(arguments), reference);
  }

  private static Function<List<Tensor>, Tensor> part(
      Function<BatchNorm, Tensor> which, double epsilon) {
    return LayerOps.scoped(t -> which.apply(t.get(0).batchNorm(t.get(1), t.get(2), epsilon)));
  }

  private static Dense last(List<Dense> operands) {
    return operands.get(operands.size() - 1);
  }

  private static List<Dense> withoutLast(List<Dense> operands) {
    return operands.subList(0, operands.size() - 1);
  }
}
