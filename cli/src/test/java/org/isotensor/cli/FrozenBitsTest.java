package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The known answers and the training run keep their bits with any compiler, vectors and JDK. */
class FrozenBitsTest {
  private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  /** The program then waits for C2, which takes a hot loop early, so compiled code does run. */
  private static final String EAGER = "-Xbatch -XX:Tier4BackEdgeThreshold=15000";

  @Test
  void withC1Alone() throws Exception {
    assertFrozen(THIS_JDK, "-XX:TieredStopAtLevel=1");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"-XX:UseAVX=2", VECTORS})
  void withC2(String options) throws Exception {
    assertFrozen(THIS_JDK, EAGER + " " + options);
  }

  @Tag("slow")
  @Test
  void withTheNarrowestVectors() throws Exception {
    assertThat(assertFrozen(THIS_JDK, EAGER + " " + VECTORS + " -XX:MaxVectorSize=16"))
        .contains("Vector API at 128 bits");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {EAGER, EAGER + " " + VECTORS + " -XX:UseAVX=2"})
  void onJdk25(String options) throws Exception {
    Optional<Path> jdk = findJdk25();
    assumeTrue(jdk.isPresent(), "JDK 25 is installed next to the JDK of the build");

    assertThat(assertFrozen(jdk.get(), options)).contains("JDK 25");
  }

  private static String assertFrozen(Path jdk, String options) throws Exception {
    // Other processors than x86 have no UseAVX.
    List<String> command =
        new ArrayList<>(
            List.of(jdk.resolve("bin/java").toString(), "-XX:+IgnoreUnrecognizedVMOptions"));
    command.addAll(List.of(options.split(" ")));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), FrozenBits.class.getName()));
    Run run = Run.process(new ProcessBuilder(command));

    assertThat(run.status()).as("status, after:%n%s%s", run.out(), run.err()).isEqualTo(Main.OK);
    assertThat(run.out())
        .contains(options.contains(VECTORS) ? "Vector API at" : "no Vector API")
        .contains("rule 21.3", "training: " + Training.KNOWN_DIGEST);
    return run.out();
  }

  private static Optional<Path> findJdk25() throws IOException {
    try (Stream<Path> homes = Files.list(THIS_JDK.getParent())) {
      for (Path notes : homes.map(home -> home.resolve("release")).sorted().toList()) {
        if (Files.isReadable(notes) && Files.readString(notes).contains("JAVA_VERSION=\"25")) {
          return Optional.of(notes.getParent());
        }
      }
    }
    return Optional.empty();
  }
}
