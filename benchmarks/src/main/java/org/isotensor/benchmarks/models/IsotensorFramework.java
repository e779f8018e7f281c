package org.isotensor.benchmarks.models;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.Window;

/** What is written alike with and without Isotensor's fused layers. */
abstract class IsotensorFramework implements Framework<Tensor> {
  final Backend k;
  private final List<Variable> parameters = new ArrayList<>();
  private final List<Variable> means = new ArrayList<>();
  private final List<Variable> variances = new ArrayList<>();
  private final AdamW optimizer = new AdamW();

  IsotensorFramework(Backend k) {
    this.k = k;
  }

  abstract Tensor crossEntropy(Tensor logits, Tensor labels);

  /** Takes a parameter, its gradient and its two moments, and returns all but the gradient anew. */
  abstract List<Tensor> update(List<Tensor> operands, float rate);

  static List<Tensor> adamW(List<Tensor> operands, UnaryOperator<Tensor> timesRate) {
    Tensor gradient = operands.get(1);
    Tensor mean = operands.get(2).mul(AdamW.BETA1).add(gradient.mul(1 - AdamW.BETA1));
    Tensor variance = operands.get(3).mul(AdamW.BETA2).add(gradient.square().mul(1 - AdamW.BETA2));
    Tensor change = timesRate.apply(mean).div(variance.sqrt().add(AdamW.EPSILON));
    return List.of(operands.get(0).mul(1 - AdamW.RATE * AdamW.DECAY).sub(change), mean, variance);
  }

  /** Takes an LSTM's four gates and its cell, and returns the output and the new cell. */
  static List<Tensor> gates(List<Tensor> in) {
    Tensor written = in.get(0).sigmoid().mul(in.get(2).tanh());
    Tensor cell = in.get(1).sigmoid().mul(in.get(4)).add(written);
    return List.of(in.get(3).sigmoid().mul(cell.tanh()), cell);
  }

  /**
   * Runs an LSTM step by step.
   *
   * @param projected the inputs' share of the gates, as {@code [steps, batch, 4 * width]}
   * @param recurrent gives the share of the last output
   */
  final Tensor unroll(
      Tensor projected, UnaryOperator<Tensor> recurrent, UnaryOperator<List<Tensor>> gates) {
    Shape shape = projected.shape();
    Tensor zeros = k.constant(0, Shape.of(1, shape.dim(1), shape.dim(2) / 4));
    Tensor output = zeros;
    Tensor cell = zeros;
    List<Tensor> outputs = new ArrayList<>();
    for (Tensor step : projected.split(0, (int) shape.dim(0))) {
      try (Scope scope = k.scope()) {
        List<Tensor> operands = new ArrayList<>(step.add(recurrent.apply(output)).split(2, 4));
        operands.add(cell);
        List<Tensor> state = gates.apply(operands);
        output = scope.keep(state.get(0));
        cell = scope.keep(state.get(1));
      }
      outputs.add(output);
    }
    return k.concat(outputs, 0);
  }

  /** Cuts {@code [batch, length, 3 * width]} into three of {@code [batch, heads, length, size]}. */
  static List<Tensor> headsOf(Tensor projected, int heads) {
    Shape shape = projected.shape();
    return projected.split(2, 3).stream()
        .map(part -> part.reshape(shape.dim(0), shape.dim(1), heads, -1).transpose(0, 2, 1, 3))
        .toList();
  }

  static Tensor joinHeads(Tensor heads) {
    return heads.transpose(0, 2, 1, 3).reshape(heads.shape().dim(0), heads.shape().dim(2), -1);
  }

  final Variable variable(Initial initial) {
    return k.createVariable(initial.values(), initial.shape());
  }

  final Variable parameter(Initial initial) {
    Initial zeros = Initial.filled(0, initial.shape().toLongArray());
    means.add(variable(zeros));
    variances.add(variable(zeros));
    Variable parameter = variable(initial);
    parameters.add(parameter);
    return parameter;
  }

  @Override
  public final Tensor data(Initial values) {
    return k.tensor(values.values(), values.shape());
  }

  @Override
  public final Tensor ids(long[] values, long... dims) {
    return k.tensor(values, Shape.of(dims));
  }

  @Override
  public final UnaryOperator<Tensor> embedding(Initial table) {
    Variable rows = parameter(table);
    return ids -> rows.value().gather(ids, 0);
  }

  @Override
  public final UnaryOperator<Tensor> layerNorm(int width) {
    Variable scale = parameter(Initial.filled(1, width));
    Variable bias = parameter(Initial.filled(0, width));
    return x -> x.layerNorm(scale.value(), bias.value(), EPSILON);
  }

  @Override
  public final Tensor add(Tensor a, Tensor b) {
    return a.add(b);
  }

  @Override
  public final Tensor gelu(Tensor x) {
    return x.gelu();
  }

  @Override
  public final Tensor relu(Tensor x) {
    return x.relu();
  }

  @Override
  public final Tensor relu6(Tensor x) {
    return x.clip(0.0, 6.0);
  }

  @Override
  public final Tensor maxPool(Tensor images, int size) {
    return images.maxPool2d(Window.of(size, size).stride(2).padding(size % 2));
  }

  @Override
  public final Tensor meanOfPlanes(Tensor images) {
    return images.mean(2, 3);
  }

  @Override
  public final Tensor scoped(Supplier<Tensor> steps) {
    try (Scope scope = k.scope()) {
      return scope.keep(steps.get());
    }
  }

  @Override
  public final float train(Supplier<Tensor> logits, Tensor labels) {
    try (Scope unused = k.scope()) {
      Tensor loss;
      List<Tensor> gradients;
      try (Tape tape = k.tape()) {
        loss = scoped(() -> crossEntropy(logits.get().reshape(labels.shape().size(), -1), labels));
        gradients = tape.gradients(loss, parameters);
      }
      float rate = optimizer.nextRate();
      for (int i = 0; i < parameters.size(); i++) {
        update(parameters.get(i), gradients.get(i), means.get(i), variances.get(i), rate);
      }
      return loss.toFloat();
    }
  }

  private void update(
      Variable parameter, Tensor gradient, Variable mean, Variable variance, float rate) {
    try (gradient;
        Scope unused = k.scope()) {
      List<Tensor> updated =
          update(List.of(parameter.value(), gradient, mean.value(), variance.value()), rate);
      parameter.assign(updated.get(0));
      mean.assign(updated.get(1));
      variance.assign(updated.get(2));
    }
  }
}
