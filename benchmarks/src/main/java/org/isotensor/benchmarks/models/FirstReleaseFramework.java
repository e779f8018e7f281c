package org.isotensor.benchmarks.models;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.jspecify.annotations.Nullable;

/** The layers as a program for Isotensor's first release has them, from simpler operations. */
final class FirstReleaseFramework extends IsotensorFramework {
  private final Map<Long, Tensor> masks = new HashMap<>();

  FirstReleaseFramework(Backend k) {
    super(k);
  }

  @Override
  public UnaryOperator<Tensor> linear(Initial weights, Initial bias) {
    Variable w = parameter(weights.transposed());
    Variable b = parameter(bias);
    return x -> scoped(() -> x.matmul(w.value()).add(b.value()));
  }

  @Override
  public UnaryOperator<Tensor> batchNorm(int channels) {
    throw new UnsupportedOperationException("the first release has no batch norm");
  }

  @Override
  public UnaryOperator<Tensor> convolution(
      Initial kernel, @Nullable Initial bias, int stride, int groups) {
    if (bias == null || groups > 1) {
      throw new UnsupportedOperationException("only convolutions with a bias and one group");
    }
    Variable w = parameter(kernel);
    Variable b = parameter(bias);
    int padding = (int) kernel.shape().dim(-1) / 2;
    return x -> x.conv2d(w.value(), stride, padding, 1).add(b.value().reshape(-1, 1, 1));
  }

  @Override
  public UnaryOperator<Tensor> lstm(Initial inputWeights, Initial stateWeights, Initial bias) {
    UnaryOperator<Tensor> projection = linear(inputWeights, bias);
    Variable w = parameter(stateWeights.transposed());
    return x -> unroll(projection.apply(x), h -> h.matmul(w.value()), IsotensorFramework::gates);
  }

  @Override
  public Tensor causalAttention(Tensor projected, int heads) {
    List<Tensor> parts = headsOf(projected, heads);
    Tensor queries = parts.get(0).div(Math.sqrt((double) parts.get(0).shape().dim(3)));
    Tensor mask = masks.computeIfAbsent(projected.shape().dim(1), this::causalMask);
    Tensor weights = queries.matmul(parts.get(1).transpose(0, 1, 3, 2)).add(mask).softmax(3);
    return joinHeads(weights.matmul(parts.get(2)));
  }

  private Tensor causalMask(long length) {
    try (Scope scope = k.scope()) {
      return scope.detach(data(Initial.causalMask(length)));
    }
  }

  @Override
  Tensor crossEntropy(Tensor logits, Tensor labels) {
    return logits.logSoftmax(1).takeAlongAxis(labels.reshape(-1, 1), 1).mean().neg();
  }

  @Override
  List<Tensor> update(List<Tensor> operands, float rate) {
    return adamW(operands, mean -> mean.mul(rate));
  }
}
