package org.isotensor.benchmarks.models;

import java.util.List;
import java.util.function.UnaryOperator;
import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.BatchNorm;
import org.isotensor.ConvolutionOptions;
import org.isotensor.FusedFunction;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.jspecify.annotations.Nullable;

/** The layers as Isotensor's fused operations. */
final class FusedFramework extends IsotensorFramework {
  private static final AttentionOptions CAUSAL = AttentionOptions.defaults().withCausal();

  private final FusedFunction adamW;
  private final FusedFunction gates;

  /** Moves a running mean and variance towards a batch's. The scalar unbiases the variance. */
  private final FusedFunction running;

  FusedFramework(Backend k) {
    super(k);
    adamW = k.fuse((operands, rate) -> adamW(operands, mean -> mean.mul(rate.get(0))));
    gates = k.fuse((operands, none) -> gates(operands));
    running =
        k.fuse(
            (x, unbias) ->
                List.of(
                    towards(x.get(0), x.get(2)), towards(x.get(1), x.get(3).mul(unbias.get(0)))));
  }

  private static Tensor towards(Tensor running, Tensor latest) {
    return running.add(latest.sub(running).mul(MOMENTUM));
  }

  @Override
  public UnaryOperator<Tensor> linear(Initial weights, Initial bias) {
    Variable w = parameter(weights);
    Variable b = parameter(bias);
    return x -> x.linear(w.value(), b.value());
  }

  @Override
  public UnaryOperator<Tensor> batchNorm(int channels) {
    Variable scale = parameter(Initial.filled(1, channels));
    Variable bias = parameter(Initial.filled(0, channels));
    Variable mean = variable(Initial.filled(0, channels));
    Variable variance = variable(Initial.filled(1, channels));
    mean.setTrainable(false);
    variance.setTrainable(false);
    return x -> {
      BatchNorm batch = x.batchNorm(scale.value(), bias.value(), EPSILON);
      double count = (double) x.shape().size() / channels;
      List<Tensor> moved =
          running.apply(
              List.of(mean.value(), variance.value(), batch.mean(), batch.variance()),
              count / (count - 1));
      mean.assign(moved.get(0));
      variance.assign(moved.get(1));
      return batch.output();
    };
  }

  @Override
  public UnaryOperator<Tensor> convolution(
      Initial kernel, @Nullable Initial bias, int stride, int groups) {
    ConvolutionOptions options =
        ConvolutionOptions.defaults()
            .withStride(stride)
            .withPadding((int) kernel.shape().dim(-1) / 2)
            .withGroups(groups);
    Variable w = parameter(kernel);
    if (bias == null) {
      return x -> x.conv2d(w.value(), options);
    }
    Variable b = parameter(bias);
    return x -> x.conv2d(w.value(), b.value(), options);
  }

  @Override
  public UnaryOperator<Tensor> lstm(Initial inputWeights, Initial stateWeights, Initial bias) {
    UnaryOperator<Tensor> projection = linear(inputWeights, bias);
    Variable w = parameter(stateWeights);
    return x -> unroll(projection.apply(x), h -> h.linear(w.value()), in -> gates.apply(in));
  }

  @Override
  public Tensor causalAttention(Tensor projected, int heads) {
    List<Tensor> parts = headsOf(projected, heads);
    return joinHeads(parts.get(0).attention(parts.get(1), parts.get(2), CAUSAL));
  }

  @Override
  Tensor crossEntropy(Tensor logits, Tensor labels) {
    return logits.crossEntropy(labels.reshape(-1));
  }

  @Override
  List<Tensor> update(List<Tensor> operands, float rate) {
    return adamW.apply(operands, rate);
  }
}
