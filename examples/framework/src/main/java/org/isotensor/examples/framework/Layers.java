package org.isotensor.examples.framework;

import java.util.List;
import org.isotensor.Aggregation;
import org.isotensor.AttentionOptions;
import org.isotensor.BatchNorm;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.init.KernelLayout;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;

/**
 * The layers. Each asks its scope for its variables once, and reads them on every pass. The
 * variables are float32; a dense layer, a convolution and a layer norm round them to the dtype of
 * their input.
 */
public final class Layers {
  private static final double NORM_EPSILON = 1e-5;
  private static final double MOMENTUM = 0.1;
  private static final AttentionOptions CAUSAL = AttentionOptions.defaults().withCausal();

  private Layers() {}

  /** Maps the last axis from {@code in} to {@code out} features. */
  public static Layer dense(VariableScope scope, int in, int out) {
    // Checkpoints hold the kernel in this layout. Its transposition is a view, and costs nothing.
    Variable kernel = scope.getVariable("kernel", Shape.of(in, out));
    Variable bias = scope.getVariable("bias", Shape.of(out), Initializers.zero());
    return (x, pass) -> x.linear(like(x, kernel).transpose(), like(x, bias));
  }

  /** Convolves NCHW images from {@code in} to {@code out} channels, with a square kernel. */
  public static Layer conv2d(
      VariableScope scope, int in, int out, int size, ConvolutionOptions options) {
    Variable kernel =
        scope.getVariable(
            "kernel",
            Shape.of(out, in / options.groups(), size, size),
            Initializers.heNormal().withLayout(KernelLayout.OUT_IN));
    Variable bias = scope.getVariable("bias", Shape.of(out), Initializers.zero());
    return (x, pass) -> x.conv2d(like(x, kernel), like(x, bias), options);
  }

  /** Zeroes a share of the elements in training. The scope's path gives each layer its own mask. */
  public static Layer dropout(VariableScope scope, double rate) {
    return (x, pass) ->
        pass.noise().map(noise -> x.dropout(rate, noise.fold(scope.path()))).orElse(x);
  }

  /** Turns integer ids into rows of a table. */
  public static Layer embedding(VariableScope scope, int ids, int width) {
    Variable table = scope.getVariable("table", Shape.of(ids, width), Initializers.normal(0, 0.1));
    return (x, pass) -> table.value().gather(x, 0);
  }

  /** Normalizes the last axis. */
  public static Layer layerNorm(VariableScope scope, int width) {
    Variable scale = scope.getVariable("scale", Shape.of(width), Initializers.one());
    Variable bias = scope.getVariable("bias", Shape.of(width), Initializers.zero());
    return (x, pass) -> x.layerNorm(like(x, scale), like(x, bias), NORM_EPSILON);
  }

  /**
   * Normalizes each channel of {@code [N, C, ...]}: in training by the batch's statistics, and in
   * inference by their running averages. Those are frozen variables, so a checkpoint holds them.
   * Each replica follows its own shares, and inference reads the mean of the replicas' averages.
   */
  public static Layer batchNorm(VariableScope scope, int channels) {
    Shape shape = Shape.of(channels);
    VariableSpec running =
        VariableSpec.of(shape)
            .withSynchronization(Synchronization.ON_READ)
            .withAggregation(Aggregation.MEAN);
    Variable scale = scope.getVariable("scale", shape, Initializers.one());
    Variable bias = scope.getVariable("bias", shape, Initializers.zero());
    Variable mean = scope.getVariable("mean", running.withInitializer(Initializers.zero()));
    Variable variance = scope.getVariable("variance", running.withInitializer(Initializers.one()));
    return (x, pass) -> {
      if (pass.noise().isEmpty()) {
        return x.batchNorm(
            scale.value(), bias.value(), mean.value(), variance.value(), NORM_EPSILON);
      }
      BatchNorm batch = x.batchNorm(scale.value(), bias.value(), NORM_EPSILON);
      double count = (double) x.shape().size() / channels;
      follow(mean, batch.mean());
      follow(variance, batch.variance().mul(count / Math.max(1, count - 1)));
      return batch.output();
    };
  }

  private static void follow(Variable average, Tensor sample) {
    average.assign(average.value().mul(1 - MOMENTUM).add(sample.stopGradient().mul(MOMENTUM)));
  }

  /** Lets each position of {@code [batch, time, width]} attend to itself and to those before it. */
  public static Layer causalAttention(VariableScope scope, int width, int heads) {
    int headWidth = width / heads;
    Layer attend =
        (x, pass) -> {
          long batch = x.shape().dim(0);
          long time = x.shape().dim(1);
          List<Tensor> parts =
              x.reshape(batch, time, 3L * heads, headWidth).transpose(0, 2, 1, 3).split(1, 3);
          Tensor mixed = parts.get(0).attention(parts.get(1), parts.get(2), CAUSAL);
          return mixed.transpose(0, 2, 1, 3).reshape(batch, time, width);
        };
    return dense(scope.scope("qkv"), width, 3 * width)
        .then(attend)
        .then(dense(scope.scope("out"), width, width));
  }

  /** The gradient comes back through the cast in the variable's own dtype. */
  private static Tensor like(Tensor x, Variable variable) {
    return variable.value().cast(x.dtype());
  }
}
