package org.isotensor.examples.framework;

import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;

/**
 * Minimizes a model's cross-entropy. Batches and dropout follow from the store's seed and the step.
 */
public final class Trainer implements AutoCloseable {
  private final Backend k;
  private final Layer model;
  private final Optimizer optimizer;
  private final Seed noise;
  private final Loader loader;
  private long steps;

  /** Starts after {@code stepsDone} steps: 0, or the count that a checkpoint was saved at. */
  public Trainer(
      VariableStore store,
      Layer model,
      Optimizer optimizer,
      Dataset data,
      int batchSize,
      long stepsDone) {
    this.k = store.backend();
    this.model = model;
    this.optimizer = optimizer;
    this.noise = store.seed().fold("trainer").fold("noise");
    this.loader =
        new Loader(data, batchSize, store.seed().fold("trainer").fold("order"), stepsDone);
    this.steps = stepsDone;
  }

  /** Trains on one batch, and returns its loss before the update. */
  public float step() {
    float loss = accumulateGradients();
    optimizer.update(++steps);
    return loss;
  }

  public long stepsDone() {
    return steps;
  }

  /** Waits for the loader thread, after which the backend's memory figures stand still. */
  public void awaitIdle() {
    loader.awaitIdle();
  }

  @Override
  public void close() {
    loader.close();
  }

  private float accumulateGradients() {
    try (Scope scope = k.scope();
        Tape tape = k.tape()) {
      Dataset batch = loader.next(scope);
      Tensor logits = model.apply(batch.inputs(), Pass.training(noise.fold(steps)));
      Tensor loss = Metrics.crossEntropy(logits, batch.labels());
      tape.backward(loss);
      return loss.toFloat();
    }
  }
}
