package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a main class of the tests in another JVM, of the JDK at {@code home}. */
public record ForkedJvm(Path home) {
  public static final ForkedJvm CURRENT = new ForkedJvm(Path.of(System.getProperty("java.home")));

  /** Looks for a JDK of a feature release among those installed next to the current one. */
  public static Optional<ForkedJvm> find(int release) throws IOException {
    try (Stream<Path> homes = Files.list(CURRENT.home.resolve(".."))) {
      for (Path home : homes.sorted().toList()) {
        Path notes = home.resolve("release");
        if (Files.isReadable(notes)
            && Files.readString(notes).contains("JAVA_VERSION=\"" + release)) {
          return Optional.of(new ForkedJvm(home));
        }
      }
    }
    return Optional.empty();
  }

  /** Takes options that spaces separate, and returns the lines of both output streams. */
  public List<String> run(String options, Class<?> main, String argument, Path directory)
      throws IOException, InterruptedException {
    Path output = directory.resolve("output");
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin").resolve("java").toString());
    // Other processors than x86 have no UseAVX.
    command.add("-XX:+IgnoreUnrecognizedVMOptions");
    command.addAll(List.of(options.split(" ")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), argument));
    Process jvm =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(5, TimeUnit.MINUTES)).as("finished").isTrue();
    } finally {
      jvm.destroyForcibly();
    }
    return Files.readAllLines(output);
  }
}
