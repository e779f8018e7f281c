package org.isotensor.examples.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.isotensor.examples.transformer.LanguageModelTest.CORPUS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.examples.Examples;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Pass;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transformer with float32 variables and bfloat16 activations. */
class MixedPrecisionTest {
  private static final Transformer MIXED = Transformer.TINY.withActivations(DType.BFLOAT16);
  private static final Seed SEED = Seed.of(42);

  @Test
  void learnsAsWellAsFloat32() {
    double[] mixed = losses(MIXED);
    double[] plain = losses(Transformer.TINY);

    assertThat(mixed).isNotEqualTo(plain);
    assertThat(mixed[mixed.length - 1]).isLessThan(0.7 * mixed[0]);
    for (int step = 0; step < mixed.length; step++) {
      assertThat(mixed[step]).as("step %d", step).isCloseTo(plain[step], withinPercentage(1));
    }
  }

  @Test
  void itsTapeHoldsFewerBytes() {
    assertThat(tapeBytes(MIXED)).isPositive().isLessThan(tapeBytes(Transformer.TINY) * 6 / 10);
  }

  @Test
  void hasOneDigestOnEveryEngine() {
    String expected = digest("java", MIXED);

    assertThat(expected).isNotEqualTo(digest("java", Transformer.TINY));
    assertThat(List.of("nd4j", "tensorflow", "djl"))
        .map(engine -> digest(engine, MIXED))
        .containsOnly(expected);
  }

  @Test
  void theCommandSavesFloat32AndGoesOnInEitherPrecision(@TempDir Path folder) throws IOException {
    String text = Files.writeString(folder.resolve("text"), "abc".repeat(200)).toString();
    Path file = folder.resolve("model.safetensors");

    assertThat(Examples.run("transformer", text, "--steps=1", "--checkpoint=" + file, "--bfloat16"))
        .isZero();
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.entries()).map(WeightsEntry::storedType).containsOnly("float32");
    }
    assertThat(Examples.run("transformer", text, "--steps=1", "--checkpoint=" + file)).isZero();
    assertThat(Checkpoints.strings(file)).containsEntry("step", "2");
  }

  private static double[] losses(Transformer architecture) {
    try (Backend k = Backends.open("java");
        LanguageModel model = LanguageModel.start(k, architecture, CORPUS, SEED)) {
      return DoubleStream.generate(model.trainer()::step).limit(32).toArray();
    }
  }

  /** Returns what stays of a forward pass when only the tape holds its tensors. */
  private static long tapeBytes(Transformer architecture) {
    try (Backend k = Backends.open("java");
        VariableStore store = VariableStore.create(k, SEED);
        Dataset data = CORPUS.windows(k, architecture.context(), 16);
        Tape unused = k.tape()) {
      Layer model = architecture.build(store.root(), CORPUS.alphabetSize());
      long before = k.liveBytes();
      Tensor total;
      try (Scope scope = k.scope()) {
        total = scope.keep(model.apply(data.inputs().slice(0, 0, 16), Pass.training(SEED)).sum());
      }
      try (total) {
        return k.liveBytes() - before;
      }
    }
  }

  private static String digest(String engine, Transformer architecture) {
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withReproducible(true));
        LanguageModel model = LanguageModel.start(k, architecture, CORPUS, SEED)) {
      for (int step = 0; step < 4; step++) {
        model.trainer().step();
      }
      return model.digest();
    }
  }
}
