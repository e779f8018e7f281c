package org.isotensor.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Runs other programs. They inherit the build's environment, which keeps DJL offline. */
final class Command {
  private Command() {}

  /** Returns the standard output of a program that must succeed. */
  static String run(Path directory, Object... words) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Path out = Files.createTempFile("isotensor", ".out");
    Path err = Files.createTempFile("isotensor", ".err");
    builder.directory(directory.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    Process process = builder.start();
    try {
      assertThat(process.waitFor(15, TimeUnit.MINUTES)).as("%s ends", builder.command()).isTrue();
      String output = Files.readString(out);
      assertThat(process.exitValue())
          .withFailMessage("%s failed:%n%s%s", builder.command(), output, Files.readString(err))
          .isZero();
      return output;
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Returns a tool of the JDK that runs the tests. */
  static Path jdk(String tool) {
    return Path.of(System.getProperty("java.home"), "bin", tool);
  }
}
