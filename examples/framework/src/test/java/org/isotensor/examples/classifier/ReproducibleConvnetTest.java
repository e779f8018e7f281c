package org.isotensor.examples.classifier;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.examples.ReproducibleRunTestBase;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Layers;
import org.isotensor.examples.framework.Optimizer;
import org.isotensor.examples.framework.Trainer;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;

/** A convolutional network with batch norm, whose running statistics are part of the digest. */
class ReproducibleConvnetTest extends ReproducibleRunTestBase {
  private static final Seed SEED = Seed.of(42);
  private static final int BATCH = 32;
  private static final int BATCHES_IN_AN_EPOCH = 7;

  ReproducibleConvnetTest() {
    super(
        new KnownRun(10, "8ad2a196757f6c8425caff809ef73846bb99e1dcf327ac5112aa77c0be4ccb55"),
        new KnownRun(200, "7aaf2e3c21d9d6f527a5570b106981b7b0da054f2df2abb62254f3ba6b797cd4"));
  }

  @Override
  protected String train(Backend k, Path checkpoint, int steps) {
    try (Scope scope = k.scope();
        VariableStore store = VariableStore.create(k, SEED)) {
      Dataset digits = Digits.generate(k, BATCH * BATCHES_IN_AN_EPOCH, SEED);
      Layer model = model(store.root());
      Optimizer optimizer = Optimizer.sgd(store, 0.02, 0.9);
      long done = 0;
      if (Files.exists(checkpoint)) {
        Checkpoints.restore(store, checkpoint);
        done = Long.parseLong(Checkpoints.strings(checkpoint).get("step"));
      }
      try (Trainer trainer = new Trainer(store, model, optimizer, digits, BATCH, done)) {
        for (int i = 0; i < steps; i++) {
          trainer.step();
        }
      }
      Checkpoints.save(store, checkpoint, Map.of("step", Long.toString(done + steps)));
      return store.digest();
    }
  }

  private static Layer model(VariableScope root) {
    Window halving = Window.of(2, 2).stride(2);
    return block(root.scope("first"), 1, 8)
        .then(Layer.of(x -> x.maxPool2d(halving)))
        .then(block(root.scope("second"), 8, 16))
        .then(Layer.of(x -> x.avgPool2d(halving).reshape(BATCH, -1)))
        .then(Layers.dropout(root.scope("dropout"), 0.1))
        .then(Layers.dense(root.scope("logits"), 16 * 4 * 4, 10));
  }

  private static Layer block(VariableScope scope, int in, int out) {
    ConvolutionOptions padded = ConvolutionOptions.defaults().withPadding(1);
    return Layers.conv2d(scope.scope("conv"), in, out, 3, padded)
        .then(Layers.batchNorm(scope.scope("norm"), out))
        .then(Layer.of(Tensor::relu));
  }
}
