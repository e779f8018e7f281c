package org.isotensor.examples;

import org.isotensor.examples.classifier.TrainClassifier;
import org.isotensor.examples.llama.RunLlama;
import org.isotensor.examples.onnx.RunOnnx;
import org.isotensor.examples.transformer.TrainTransformer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bin/example}. */
@Command(
    name = "example",
    footer = "  spark        Trains the transformer on Spark; see \"example spark --help\".",
    subcommands = {TrainClassifier.class, TrainTransformer.class, RunOnnx.class, RunLlama.class})
public final class Examples {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Examples() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  /** Runs an example, and returns its exit code. */
  public static int run(String... args) {
    return execute(new Examples(), args);
  }

  /** Runs a command of picocli's, and reports its failure in one line. */
  public static int execute(Object example, String... args) {
    return new CommandLine(example)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              // The JDK's exceptions about files have only the path as their message.
              command
                  .getErr()
                  .println(
                      "example: "
                          + (failure instanceof java.nio.file.FileSystemException
                              ? failure
                              : failure.getMessage()));
              return 2;
            })
        .execute(args);
  }
}
