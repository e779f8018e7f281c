package org.isotensor.examples.transformer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.examples.framework.Trainer;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Trains a tiny character-level transformer, and prints a sample of what it writes. */
@Command(name = "transformer", description = "Trains a character-level transformer on a text file.")
public final class TrainTransformer implements Callable<Integer> {
  private static final int REPORT_EVERY = 50;
  private static final int SAMPLE_LENGTH = 200;

  @Parameters(paramLabel = "TEXT", description = "Any UTF-8 text file.")
  private Path text = Path.of("");

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The engine (default: ${DEFAULT-VALUE}).")
  private String engine = "java";

  @Option(
      names = "--steps",
      description = "The number of further batches (default: ${DEFAULT-VALUE}).")
  private int steps = 500;

  @Option(names = "--seed", description = "The seed of a new model (default: ${DEFAULT-VALUE}).")
  private long seed = 42;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Resumes from this file if it exists, and saves to it.")
  private @Nullable Path checkpoint;

  @Option(
      names = "--bfloat16",
      description = "Keeps the activations in bfloat16, and the weights in float32.")
  private boolean bfloat16;

  @Override
  public Integer call() throws IOException {
    if (steps < 0) {
      throw new IllegalArgumentException("--steps is " + steps + ", expected 0 or more");
    }
    Corpus corpus = Corpus.read(text);
    Transformer architecture =
        Transformer.TINY.withActivations(bfloat16 ? DType.BFLOAT16 : DType.FLOAT32);
    try (Backend k = Backends.open(engine);
        LanguageModel model =
            checkpoint != null && Files.exists(checkpoint)
                ? LanguageModel.resume(k, architecture, corpus, checkpoint)
                : LanguageModel.start(k, architecture, corpus, Seed.of(seed))) {
      Trainer trainer = model.trainer();
      for (int left = steps; left > 0; left--) {
        float loss = trainer.step();
        if (left == 1 || trainer.stepsDone() % REPORT_EVERY == 0) {
          System.out.printf(Locale.ROOT, "step %5d  loss %.4f%n", trainer.stepsDone(), loss);
          if (checkpoint != null) {
            model.save(checkpoint);
          }
        }
      }
      System.out.println("digest " + model.digest());
      System.out.println(model.sample(SAMPLE_LENGTH).replaceAll("[\\p{Cc}&&[^\\n\\t]]", " "));
    }
    return 0;
  }
}
