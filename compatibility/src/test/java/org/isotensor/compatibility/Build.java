package org.isotensor.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One version of the project, as its tree. {@code cli} gathers all the jars but that of {@code
 * spark}.
 */
record Build(Path tree) {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final String LIB = "target/lib";

  static Build today() {
    return new Build(ROOT);
  }

  static Build release() throws IOException, InterruptedException {
    return of(System.getProperty("release.commit"));
  }

  /** Builds a commit under {@code target}, once, without tests or linters, and installs nothing. */
  static Build of(String revision) throws IOException, InterruptedException {
    String commit = resolve(revision);
    Path tree = Files.createDirectories(Path.of("target/releases", commit)).toAbsolutePath();
    Path built = tree.resolve("built");
    if (!Files.exists(built)) {
      Command.run(ROOT, "git", "archive", "--output", tree.resolve("sources.tar"), commit);
      Command.run(tree, "tar", "xf", "sources.tar");
      Command.run(
          tree,
          Path.of(System.getProperty("maven.home"), "bin/mvn"),
          "--batch-mode",
          "--quiet",
          "-Dmaven.repo.local=" + System.getProperty("maven.repository"),
          "-Dquick",
          "-Dmaven.test.skip",
          "--projects=" + String.join(",", modulesOf(tree)),
          "--also-make",
          "package");
      Files.createFile(built);
    }
    return new Build(tree);
  }

  private static String resolve(String revision) throws IOException, InterruptedException {
    try {
      return Command.run(ROOT, "git", "rev-parse", "--verify", revision + "^{commit}").strip();
    } catch (AssertionError e) {
      throw new AssertionError(
          "The release is built from the commit "
              + revision
              + ", which this checkout lacks. Clone with the whole history, or run"
              + " \"git fetch --unshallow\".",
          e);
    }
  }

  /** The first release has no module for Spark. */
  private static List<String> modulesOf(Path tree) {
    return Files.exists(tree.resolve("spark")) ? List.of("cli", "spark") : List.of("cli");
  }

  String classPath() {
    return tree.resolve("cli").resolve(LIB) + "/*";
  }

  /** Returns every jar, those of the engines included. */
  List<Path> jars() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String module : modulesOf(tree)) {
      try (Stream<Path> files = Files.list(tree.resolve(module).resolve(LIB))) {
        files.sorted().forEach(jars::add);
      }
    }
    return jars;
  }
}
