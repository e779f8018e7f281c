package org.isotensor.examples.transformer;

import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Optimizer;
import org.isotensor.examples.framework.Pass;
import org.isotensor.examples.framework.Trainer;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;

/** A transformer in training on one text, which can stop on one engine and go on on another. */
public final class LanguageModel implements AutoCloseable {
  private static final int BATCH = 16;
  private static final double LEARNING_RATE = 0.003;
  private static final double WEIGHT_DECAY = 0.01;

  private final Transformer architecture;
  private final Corpus corpus;
  private final VariableStore store;
  private final Layer model;
  private final Dataset data;
  private final Trainer trainer;

  /** {@code giveValues} fills the declared variables, the optimizer's too. */
  private LanguageModel(
      VariableStore store,
      Transformer architecture,
      Corpus corpus,
      long stepsDone,
      Consumer<VariableStore> giveValues) {
    this.architecture = architecture;
    this.corpus = corpus;
    this.store = store;
    this.data = corpus.windows(store.backend(), architecture.context(), BATCH);
    this.model = architecture.build(store.root(), corpus.alphabetSize());
    Optimizer optimizer = Optimizer.adamW(store, LEARNING_RATE, WEIGHT_DECAY);
    giveValues.accept(store);
    this.trainer = new Trainer(store, model, optimizer, data, BATCH, stepsDone);
  }

  public static LanguageModel start(Backend k, Transformer architecture, Corpus corpus, Seed seed) {
    return new LanguageModel(
        VariableStore.deferred(k, seed), architecture, corpus, 0, VariableStore::initializeAll);
  }

  /** Goes on from a checkpoint, whose seed and step fix the coming batches and dropout masks. */
  static LanguageModel resume(Backend k, Transformer architecture, Corpus corpus, Path checkpoint) {
    Map<String, String> saved = Checkpoints.strings(checkpoint);
    String seed = saved.get("seed");
    String step = saved.get("step");
    if (seed == null || step == null || !corpus.alphabet().equals(saved.get("alphabet"))) {
      throw new IllegalArgumentException(
          checkpoint + " was not saved by this example for a text with these characters");
    }
    return new LanguageModel(
        VariableStore.deferred(k, Seed.parse(seed)),
        architecture,
        corpus,
        Long.parseLong(step),
        store -> Checkpoints.restore(store, checkpoint));
  }

  public Trainer trainer() {
    return trainer;
  }

  /** Returns the digest of the weights and the optimizer's state. */
  String digest() {
    return store.digest();
  }

  void save(Path checkpoint) {
    Checkpoints.save(
        store,
        checkpoint,
        Map.of(
            "seed",
            store.seed().toString(),
            "step",
            Long.toString(trainer.stepsDone()),
            "alphabet",
            corpus.alphabet()));
  }

  /** Continues the start of the text, drawing each character by the Gumbel-max trick. */
  String sample(int length) {
    Backend k = store.backend();
    int context = architecture.context();
    int[] ids = Arrays.copyOf(corpus.start(context), context + length);
    for (int i = 0; i < length; i++) {
      try (Scope scope = k.scope()) {
        Tensor window = k.tensor(IntBuffer.wrap(ids, i, context), Shape.of(1, context));
        Tensor logits = model.apply(window, Pass.INFERENCE).slice(1, -1, context);
        Tensor uniform = k.randomUniform(logits.shape(), 0, 1, store.seed().fold("sample").fold(i));
        ids[context + i] = (int) logits.sub(uniform.log().neg().log()).argmax(-1).toLong();
      }
    }
    return corpus.decode(ids);
  }

  @Override
  public void close() {
    trainer.close();
    data.close();
    store.close();
  }
}
