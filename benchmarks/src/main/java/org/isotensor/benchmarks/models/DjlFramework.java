package org.isotensor.benchmarks.models;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.NDScope;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.nn.Activation;
import ai.djl.nn.convolutional.Conv2d;
import ai.djl.nn.core.Embedding;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.nn.norm.LayerNorm;
import ai.djl.nn.pooling.Pool;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The layers on DJL's PyTorch engine and its autograd, with each fused call that DJL has, the whole
 * LSTM among them.
 */
final class DjlFramework implements Framework<NDArray> {
  private record Trained(PtNDArray value, PtNDArray mean, PtNDArray variance) {}

  private final NDManager manager;
  private final List<Trained> trained = new ArrayList<>();
  private final Map<Long, NDArray> masks = new HashMap<>();
  private final AdamW optimizer = new AdamW();

  DjlFramework(NDManager manager) {
    this.manager = manager;
  }

  @Override
  public NDArray data(Initial values) {
    // create(float[], ...) would hold a direct buffer for as long as the array.
    NDArray array = manager.create(new Shape(values.shape().toLongArray()), DataType.FLOAT32);
    array.toByteBuffer(true).asFloatBuffer().put(values.values());
    return array;
  }

  @Override
  public NDArray ids(long[] values, long... dims) {
    return manager.create(values, new Shape(dims));
  }

  private NDArray parameter(Initial initial) {
    NDArray value = data(initial);
    trained.add(
        new Trained(
            (PtNDArray) value, (PtNDArray) value.zerosLike(), (PtNDArray) value.zerosLike()));
    value.setRequiresGradient(true);
    return value;
  }

  @Override
  public UnaryOperator<NDArray> embedding(Initial table) {
    NDArray rows = parameter(table);
    return ids -> Embedding.embedding(ids, rows, SparseFormat.DENSE).head();
  }

  @Override
  public UnaryOperator<NDArray> linear(Initial weights, Initial bias) {
    NDArray w = parameter(weights);
    NDArray b = parameter(bias);
    return x -> Linear.linear(x, w, b).head();
  }

  @Override
  public UnaryOperator<NDArray> layerNorm(int width) {
    NDArray scale = parameter(Initial.filled(1, width));
    NDArray bias = parameter(Initial.filled(0, width));
    return x -> LayerNorm.layerNorm(x, new Shape(width), scale, bias, EPSILON).head();
  }

  @Override
  public UnaryOperator<NDArray> batchNorm(int channels) {
    NDArray scale = parameter(Initial.filled(1, channels));
    NDArray bias = parameter(Initial.filled(0, channels));
    NDArray mean = data(Initial.filled(0, channels));
    NDArray variance = data(Initial.filled(1, channels));
    return x ->
        BatchNorm.batchNorm(x, mean, variance, scale, bias, 1, 1 - MOMENTUM, EPSILON, true).head();
  }

  @Override
  public UnaryOperator<NDArray> convolution(
      Initial kernel, @Nullable Initial bias, int stride, int groups) {
    NDArray w = parameter(kernel);
    NDArray b = bias == null ? null : parameter(bias);
    Shape padding = square(kernel.shape().dim(-1) / 2);
    return x -> Conv2d.conv2d(x, w, b, square(stride), padding, square(1), groups).head();
  }

  @Override
  public UnaryOperator<NDArray> lstm(Initial inputWeights, Initial stateWeights, Initial bias) {
    // PyTorch adds two biases. The second stays 0, so that the two sides train the same model.
    NDList weights =
        new NDList(
            parameter(inputWeights),
            parameter(stateWeights),
            parameter(bias),
            data(Initial.filled(0, bias.shape().size())));
    return x -> {
      NDArray zeros = manager.zeros(new Shape(1, x.size(1), stateWeights.shape().dim(1)));
      return x.getNDArrayInternal()
          .lstm(x, new NDList(zeros, zeros), weights, true, 1, 0, true, false, false)
          .head();
    };
  }

  @Override
  public NDArray causalAttention(NDArray projected, int heads) {
    long batch = projected.size(0);
    long length = projected.size(1);
    long size = projected.size(2) / 3 / heads;
    NDList parts = projected.reshape(batch, length, 3L * heads, size).swapAxes(1, 2).split(3, 1);
    NDArray scores = parts.get(0).div(Math.sqrt((double) size)).matMul(parts.get(1).swapAxes(2, 3));
    NDArray weights = scores.addi(masks.computeIfAbsent(length, this::causalMask)).softmax(3);
    return weights.matMul(parts.get(2)).swapAxes(1, 2).reshape(batch, length, -1);
  }

  private NDArray causalMask(long length) {
    NDArray mask = data(Initial.causalMask(length));
    NDScope.unregister(mask);
    return mask;
  }

  @Override
  public NDArray add(NDArray a, NDArray b) {
    return a.add(b);
  }

  @Override
  public NDArray gelu(NDArray x) {
    return Activation.gelu(x);
  }

  @Override
  public NDArray relu(NDArray x) {
    return Activation.relu(x);
  }

  @Override
  public NDArray relu6(NDArray x) {
    return x.clip(0, 6);
  }

  @Override
  public NDArray maxPool(NDArray images, int size) {
    return Pool.maxPool2d(images, square(size), square(2), square(size % 2), false);
  }

  @Override
  public NDArray meanOfPlanes(NDArray images) {
    return Pool.globalAvgPool2d(images);
  }

  @Override
  public NDArray scoped(Supplier<NDArray> steps) {
    NDArray result;
    try (NDScope unused = new NDScope()) {
      result = steps.get();
      NDScope.unregister(result);
    }
    NDScope.register(result);
    return result;
  }

  @Override
  public float train(Supplier<NDArray> logits, NDArray labels) {
    try (NDScope unused = new NDScope()) {
      NDArray loss;
      // A GradientCollector would first look through all of the manager's arrays.
      JniUtils.setGradMode(true);
      try {
        loss = scoped(() -> crossEntropy(logits.get(), labels));
        JniUtils.backward((PtNDArray) loss, (PtNDArray) loss.onesLike(), false, false);
      } finally {
        JniUtils.setGradMode(false);
      }
      float rate = optimizer.nextRate();
      trained.forEach(parameter -> update(parameter, rate));
      return loss.getFloat();
    }
  }

  private static NDArray crossEntropy(NDArray logits, NDArray labels) {
    NDArray logs = logits.reshape(labels.size(), -1).logSoftmax(1);
    return logs.gather(labels.reshape(-1, 1), 1).mean().neg();
  }

  /** Does what DJL's own {@code AdamW} does. */
  private static void update(Trained parameter, float rate) {
    JniUtils.adamUpdate(
        parameter.value,
        JniUtils.getGradient(parameter.value),
        parameter.mean,
        parameter.variance,
        AdamW.RATE,
        rate,
        AdamW.DECAY,
        1,
        -1,
        AdamW.BETA1,
        AdamW.BETA2,
        AdamW.EPSILON,
        true);
    JniUtils.zeroGrad(parameter.value);
  }

  private static Shape square(long side) {
    return new Shape(side, side);
  }
}
