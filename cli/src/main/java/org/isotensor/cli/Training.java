package org.isotensor.cli;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.spi.BackendProvider;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;

/**
 * A short training run that is always the same: a network with layer norm, GELU and dropout learns
 * a random teacher's probabilities by Adam. It needs only float32, which every engine holds.
 */
final class Training {
  static final int STEPS = 20;

  /** The arithmetic is frozen: if a reproducible run ends elsewhere, mend the code and not this. */
  static final String KNOWN_DIGEST =
      "45df41a5378a4b83f4a85adeb2898fbc4d1a9bbb2e1d6b4b9f6c5b778e16c290";

  private static final Seed SEED = Seed.of(42);
  private static final int BATCH = 32;
  private static final int FEATURES = 24;
  private static final int CLASSES = 10;

  /** Above 256, so that sums and products have more than one block. */
  private static final int HIDDEN = 288;

  private static final double DROPOUT = 0.1;
  private static final double RATE = 0.01;
  private static final double BETA_1 = 0.9;
  private static final double BETA_2 = 0.999;
  private static final double EPSILON = 1e-5;

  /** The last loss, and the digest of the store, which holds the optimizer's state too. */
  record Result(float loss, String sha256) {
    boolean isKnown() {
      return sha256.equals(KNOWN_DIGEST);
    }
  }

  private record Parameter(Variable weights, Variable mean, Variable square) {}

  private final Backend k;
  private final VariableStore store;
  private final List<Parameter> parameters;

  private Training(VariableStore store) {
    this.k = store.backend();
    this.store = store;
    VariableScope root = store.root();
    root.getVariable("up", Shape.of(HIDDEN, FEATURES));
    root.getVariable("scale", Shape.of(HIDDEN), Initializers.one());
    root.getVariable("shift", Shape.of(HIDDEN), Initializers.zero());
    root.getVariable("down", Shape.of(HIDDEN, CLASSES));
    root.getVariable("bias", Shape.of(CLASSES), Initializers.zero());
    this.parameters =
        store.paths().stream()
            .map(path -> new Parameter(store.get(path), state("mean", path), state("square", path)))
            .toList();
  }

  static Result run(BackendProvider engine, boolean reproducible) {
    BackendOptions options =
        BackendOptions.defaults().withSampler(Sampler.SHARED).withReproducible(reproducible);
    try (Backend k = Backends.open(engine, options);
        VariableStore store = VariableStore.create(k, SEED)) {
      Training training = new Training(store);
      float loss = Float.NaN;
      for (int step = 1; step <= STEPS; step++) {
        loss = training.accumulateGradients(SEED.fold(step));
        training.update(step);
      }
      return new Result(loss, store.digest());
    }
  }

  private Variable state(String kind, String path) {
    return store.scope(kind).getVariable(path, store.get(path).shape(), Initializers.zero());
  }

  private float accumulateGradients(Seed seed) {
    try (Scope scope = k.scope();
        Tape tape = k.tape()) {
      Tensor inputs = k.randomNormal(Shape.of(BATCH, FEATURES), 0, 1, seed.fold("inputs"));
      Tensor teacher = k.randomNormal(Shape.of(FEATURES, CLASSES), 0, 1, SEED.fold("teacher"));
      Tensor loss =
          inputs
              .linear(value("up"))
              .layerNorm(value("scale"), value("shift"), EPSILON)
              .gelu()
              .dropout(DROPOUT, seed.fold("dropout"))
              .matmul(value("down"))
              .add(value("bias"))
              .crossEntropy(inputs.matmul(teacher).softmax(1));
      tape.backward(loss);
      return loss.toFloat();
    }
  }

  private Tensor value(String path) {
    return store.get(path).value();
  }

  private void update(int step) {
    double rate =
        RATE * Math.sqrt(1 - StrictMath.pow(BETA_2, step)) / (1 - StrictMath.pow(BETA_1, step));
    for (Parameter it : parameters) {
      try (Scope scope = k.scope()) {
        Tensor gradient = it.weights().gradient();
        Tensor mean = it.mean().value().mul(BETA_1).add(gradient.mul(1 - BETA_1));
        Tensor square = it.square().value().mul(BETA_2).add(gradient.square().mul(1 - BETA_2));
        it.mean().assign(mean);
        it.square().assign(square);
        it.weights().assignAdd(mean.mul(-rate).div(square.sqrt().add(EPSILON)));
        it.weights().resetGradient();
      }
    }
  }
}
