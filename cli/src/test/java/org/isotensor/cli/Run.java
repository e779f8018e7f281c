package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What one run of the tool, or of another program, gave. */
record Run(int status, String out, String err) {
  static Run tool(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  static Run childJvm(Class<?> main, String... args) throws IOException, InterruptedException {
    return childJvm(List.of("-XX:TieredStopAtLevel=1"), main, args);
  }

  /** Runs a main class in a new JVM, which inherits the variables that keep DJL offline. */
  static Run childJvm(List<String> options, Class<?> main, String... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    if (Runtime.version().feature() >= 24) {
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(args));
    return process(new ProcessBuilder(command));
  }

  static Run process(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile("isotensor", ".out");
    Path err = Files.createTempFile("isotensor", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the process ends").isTrue();
      return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Asserts the status and a silent standard error, and returns the output. */
  String exits(int expected) {
    assertThat(status).as("status, after:%n%s%s", out, err).isEqualTo(expected);
    assertThat(err).isEmpty();
    return out;
  }

  void isRefusedWith(String... words) {
    assertThat(err)
        .startsWith("isotensor: ")
        .hasLineCount(1)
        .contains(words)
        .doesNotContain("Exception");
    assertThat(out).isEmpty();
    assertThat(status).isEqualTo(Main.ERROR);
  }
}
