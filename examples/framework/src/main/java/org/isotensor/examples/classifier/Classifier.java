package org.isotensor.examples.classifier;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Layers;
import org.isotensor.examples.framework.Metrics;
import org.isotensor.examples.framework.Optimizer;
import org.isotensor.examples.framework.Pass;
import org.isotensor.examples.framework.Trainer;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;

/** A small convolutional classifier of digits. */
final class Classifier {
  private static final int BATCH = 32;
  private static final int SCORING_BATCH = 500;

  /** One engine's training: the loss at each step, and the accuracy on held-out data. */
  record Run(String engine, List<Float> losses, double accuracy) {
    /**
     * The largest difference from another run's losses, relative to those, over the first steps.
     */
    double distance(Run reference, int steps) {
      return IntStream.range(0, Math.min(steps, losses.size()))
          .mapToDouble(i -> Math.abs((double) losses.get(i) / reference.losses.get(i) - 1))
          .max()
          .orElse(0);
    }
  }

  private Classifier() {}

  static Run train(Dataset training, Dataset heldOut, Seed seed, int steps) {
    Backend k = training.inputs().backend();
    try (VariableStore store = VariableStore.create(k, seed)) {
      Layer model = model(store.root(), training.inputs().shape());
      List<Float> losses = new ArrayList<>();
      try (Trainer trainer =
          new Trainer(store, model, Optimizer.sgd(store, 0.02, 0.9), training, BATCH, 0)) {
        while (trainer.stepsDone() < steps) {
          losses.add(trainer.step());
        }
      }
      return new Run(k.name(), losses, accuracy(model, heldOut));
    }
  }

  private static Layer model(VariableScope root, Shape images) {
    ConvolutionOptions padded = ConvolutionOptions.defaults().withPadding(1);
    Layer pool = Layer.of(x -> x.maxPool2d(Window.of(2, 2).stride(2)).relu());
    int features = (int) (16 * (images.dim(2) / 4) * (images.dim(3) / 4));
    return Layers.conv2d(root.scope("conv1"), 1, 8, 3, padded)
        .then(pool)
        .then(Layers.conv2d(root.scope("conv2"), 8, 16, 3, padded))
        .then(pool)
        .then(Layer.of(x -> x.reshape(-1, features)))
        .then(Layers.dropout(root.scope("dropout"), 0.1))
        .then(Layers.dense(root.scope("logits"), features, 10));
  }

  private static double accuracy(Layer model, Dataset data) {
    long correct = 0;
    for (long start = 0; start < data.size(); start += SCORING_BATCH) {
      try (Scope scope = data.inputs().backend().scope()) {
        Dataset batch = data.slice(start, start + SCORING_BATCH);
        correct += Metrics.correct(model.apply(batch.inputs(), Pass.INFERENCE), batch.labels());
      }
    }
    return (double) correct / data.size();
  }
}
