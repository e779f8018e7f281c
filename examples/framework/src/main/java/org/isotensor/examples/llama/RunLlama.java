package org.isotensor.examples.llama;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.IntConsumer;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Continues a list of token ids with the most likely ones. */
@Command(name = "llama", description = "Continues token ids with a Llama-style model.")
public final class RunLlama implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FOLDER", description = "Has config.json and safetensors.")
  private Path folder = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "The prompt.")
  private int[] prompt = {};

  @Option(names = "--tokens", description = "The most to add (default: ${DEFAULT-VALUE}).")
  private int tokens = 32;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The engine (default: ${DEFAULT-VALUE}).")
  private String engine = "java";

  @Override
  public Integer call() throws IOException {
    int most = Integer.MAX_VALUE - prompt.length;
    if (tokens < 0 || tokens > most) {
      throw new IllegalArgumentException("--tokens is " + tokens + ", expected 0 to " + most);
    }
    try (Backend k = Backends.open(engine);
        Scope unused = k.scope()) {
      generate(k, Llama.load(folder, k), prompt, tokens, token -> System.out.print(token + " "));
    }
    System.out.println();
    return 0;
  }

  /** Stops after {@code most} tokens, or after one that ends a text. */
  static void generate(Backend k, Llama model, int[] prompt, int most, IntConsumer output) {
    try (Cache cache = model.newCache(prompt.length + most)) {
      int[] unread = prompt;
      for (int i = 0; i < most; i++) {
        try (Scope unused = k.scope()) {
          unread = model.next(cache, unread).argmax(0).cast(DType.INT32).toIntArray();
        }
        output.accept(unread[0]);
        if (model.config().endTokens().contains(unread[0])) {
          return;
        }
      }
    }
  }
}
