package org.isotensor.examples.llama;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.IntConsumer;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Continues a list of token ids with the most likely ones, or by sampling. */
@Command(name = "llama", description = "Continues token ids with a Llama-style model.")
public final class RunLlama implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FOLDER", description = "Has config.json and safetensors.")
  private Path folder = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "The prompt.")
  private int[] prompt = {};

  @Option(names = "--tokens", description = "The most to add (default: ${DEFAULT-VALUE}).")
  private int tokens = 32;

  @Option(names = "--temperature", description = "Above 0, tokens are sampled (default: 0).")
  private double temperature;

  @Option(names = "--top-k", description = "Samples among so many of the most likely tokens.")
  private int topK = Integer.MAX_VALUE;

  @Option(names = "--top-p", description = "Samples among the fewest with this total probability.")
  private double topP = 1;

  @Option(names = "--seed", description = "That of the sampling (default: 0).")
  private long seed;

  @Option(names = "--reproducible", description = "Gives the same tokens on every engine.")
  private boolean reproducible;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The engine (default: ${DEFAULT-VALUE}).")
  private String engine = "java";

  @Option(
      names = "--weights",
      paramLabel = "HOW",
      description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
  private Precision precision = Precision.STORED;

  @Option(
      names = "--save",
      paramLabel = "FOLDER",
      description = "Saves the model there afterwards.")
  private @Nullable Path saveTo;

  @Override
  public Integer call() throws IOException {
    int most = Integer.MAX_VALUE - prompt.length;
    if (tokens < 0 || tokens > most) {
      throw new IllegalArgumentException("--tokens is " + tokens + ", expected 0 to " + most);
    }
    if (saveTo != null) {
      Llama.checkSavable(precision);
    }
    Sampling sampling = new Sampling(temperature, topK, topP, Seed.of(seed));
    BackendOptions options = BackendOptions.defaults();
    try (Backend k =
            Backends.open(engine, reproducible ? options.withReproducible(true) : options);
        Scope unused = k.scope()) {
      Llama model = Llama.load(folder, k, precision);
      generate(model, prompt, tokens, sampling, token -> System.out.print(token + " "));
      System.out.println();
      if (saveTo != null) {
        model.save(saveTo);
      }
    }
    return 0;
  }

  /** Stops after {@code most} tokens, or after one that ends a text. */
  static void generate(Llama model, int[] prompt, int most, Sampling sampling, IntConsumer output) {
    try (Cache cache = model.newCache(prompt.length + most)) {
      int[] unread = prompt;
      for (int i = 0; i < most; i++) {
        try (Tensor logits = model.next(cache, unread)) {
          unread = new int[] {sampling.choose(logits, cache.length())};
        }
        output.accept(unread[0]);
        if (model.config().endTokens().contains(unread[0])) {
          return;
        }
      }
    }
  }
}
