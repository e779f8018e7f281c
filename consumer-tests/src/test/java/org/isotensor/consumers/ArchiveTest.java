package org.isotensor.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the tool outside the checkout, and runs it with a JDK but no Maven on the path. */
class ArchiveTest {
  private static final String VERSION = System.getProperty("version");

  @TempDir static Path dir;
  private static Path tools;

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = only(Path.of("../cli/target"), "isotensor-" + VERSION + "-*.tar");
    run(new ProcessBuilder("tar", "xf", archive.toAbsolutePath().toString()));
    tools = Files.createDirectory(dir.resolve("tools"));
    Files.createSymbolicLink(
        tools.resolve("isotensor"), only(dir, "isotensor-*").resolve("bin/isotensor"));
    for (String tool : new String[] {"basename", "dirname", "readlink", "uname"}) {
      String found = run(new ProcessBuilder("sh", "-c", "command -v " + tool));
      Files.createSymbolicLink(tools.resolve(tool), Path.of(found.strip()));
    }
  }

  @Test
  void knowsItsVersion() throws Exception {
    assertThat(isotensor("--version")).isEqualTo("isotensor " + VERSION + "\n");
  }

  @Test
  void comparesFourEngines() throws Exception {
    assertThat(isotensor("compare")).contains("4 engines agree");
  }

  @Test
  void runsTheKit() throws Exception {
    assertThat(isotensor("tck", "--backends=java")).contains(" 0 failed");
    assertThat(dir.resolve("tck-report/report.html")).isNotEmptyFile();
  }

  private static String isotensor(String... args) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(args);
    builder.command().add(0, tools.resolve("isotensor").toString());
    builder.environment().put("PATH", tools.toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return run(builder);
  }

  /** Returns the output of a program that must succeed, with nothing on standard error. */
  private static String run(ProcessBuilder builder) throws Exception {
    Path out = dir.resolve("out");
    Path err = dir.resolve("err");
    Process process =
        builder
            .directory(dir.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the process ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Files.readString(err)).isEmpty();
    assertThat(process.exitValue()).as(Files.readString(out)).isZero();
    return Files.readString(out);
  }

  private static Path only(Path directory, String glob) throws IOException {
    try (DirectoryStream<Path> matches = Files.newDirectoryStream(directory, glob)) {
      return matches.iterator().next();
    }
  }
}
