package org.isotensor.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles {@code src/release} against the release, and runs those classes on today's jars. */
class OldProgramsTest {
  private static final Path SOURCES = Path.of("src/release").toAbsolutePath();
  private static final Path FIXTURES = Path.of("../weights/src/test/resources/fixtures");
  private static final Path NARROW = FIXTURES.resolve("narrow");
  private static final String TOOL = "org.isotensor.cli.Main";
  private static final Pattern FLAG = Pattern.compile("(?<=[ \\[])--?[a-zA-Z][a-z-]*");

  /** The provider, its memory, and its kernels; the rest of the kit would test only core. */
  private static final String RULES = "1,2,7,8,9.4";

  @TempDir static Path classes;
  @TempDir Path dir;

  @BeforeAll
  static void compileAgainstTheRelease() throws Exception {
    List<Object> command =
        new ArrayList<>(List.of(Command.jdk("javac"), "-proc:none", "-encoding", "UTF-8"));
    command.addAll(List.of("-cp", Build.release().classPath(), "-d", classes));
    try (Stream<Path> files = Files.walk(SOURCES.resolve("java"))) {
      files.filter(Files::isRegularFile).forEach(command::add);
    }
    Command.run(classes, command.toArray());
  }

  @Test
  void whatTheReleaseStoredOpensWhole() throws Exception {
    String saved = java(Build.release(), "com.example.Storage save");
    assertThat(saved).contains("edges/float32 = float32 [2, 3] 7fc12345");
    assertSameLines(java(Build.today(), "com.example.Storage open"), saved);
  }

  @Test
  void theReleaseOpensWhatIsStoredTodayWithoutNarrowDTypes() throws Exception {
    String saved = java(Build.today(), "com.example.Storage save");
    assertSameLines(saved, java(Build.release(), "com.example.Storage open"));
  }

  @Test
  void theReleaseRefusesACheckpointWithNarrowVariables() throws Exception {
    Files.copy(NARROW.resolve("checkpoint-v2.safetensors"), dir.resolve("given"));
    assertThat(java(Build.today(), "com.example.Resave given saved")).contains("tied = bfloat16");
    assertThat(java(Build.release(), "com.example.Resave saved again"))
        .contains("refused = saved: the checkpoint's format version is '2'", "upgrade Isotensor");
  }

  @Test
  void theReleaseSkipsTheReplicasOwnValues() throws Exception {
    Files.copy(FIXTURES.resolve("checkpoint-v1-replicas.safetensors"), dir.resolve("given"));
    String today = java(Build.today(), "com.example.Resave given saved");
    assertThat(today).contains("seen = int64");
    assertSameLines(today, java(Build.release(), "com.example.Resave saved again"));
  }

  @Test
  void theNarrowTensorsOfAnotherFileStillWiden() throws Exception {
    Files.copy(NARROW.resolve("all.safetensors"), dir.resolve("given"));
    String before = java(Build.release(), "com.example.Resave given before");
    assertThat(before).contains("bfloat16 = float32", "uint8 = int32");
    assertSameLines(java(Build.today(), "com.example.Resave given today"), before);

    java(Build.release(), "com.example.Resave today again");
    assertThat(dir.resolve("again")).hasSameBinaryContentAs(dir.resolve("before"));
  }

  @Test
  void aProgramKeepsItsResultsAndItsRandomStream() throws Exception {
    String program =
        "-Disotensor.seed=7 -Disotensor.threads=2 -Disotensor.maxBytes=1g -Disotensor.bits.key=1"
            + " com.example.Training java bits nd4j tensorflow djl";
    String before = java(Build.release(), program);
    assertThat(before).contains("bits add = ENGINE", "djl trained = ");
    assertSameLines(java(Build.today(), program), before);
  }

  @Test
  void aProviderPassesTodaysKit() throws Exception {
    assertThat(java(Build.today(), TOOL + " tck --backends=bits --rules=" + RULES))
        .containsPattern("bits: [1-9]\\d+ passed, 0 failed");
  }

  @Test
  void aProviderNeverGetsALaterDType() throws Exception {
    List<String> lines = java(Build.today(), "com.example.LaterDTypes").lines().toList();
    assertThat(lines)
        .startsWith("dtypes = [float32, float64, int32, int64, bool]")
        .endsWith("afterwards = float32 [] 40800000");
    assertThat(lines.subList(1, lines.size() - 1))
        .anyMatch(line -> line.startsWith("bfloat16 cast"))
        .allMatch(line -> line.matches("(\\w+) \\w+ = refused: .*\\b\\1\\b.*"));
  }

  /** Its own {@code exp}, {@code log} and {@code tanh} round otherwise, and must go unused. */
  @Test
  void aProviderGivesTheFrozenBitsInReproducibleMode() throws Exception {
    assertThat(java(Build.today(), TOOL + " tck --backends=bits --rules=21.3"))
        .containsPattern("bits: [1-9]\\d* passed, 0 failed, 0 not applicable");
    assertThat(java(Build.today(), TOOL + " compare --backends=java,bits --shape=9"))
        .containsPattern("(?m)^  on +(\\p{XDigit}{16}) +\\1$");
  }

  @ParameterizedTest
  @ValueSource(strings = {"backends", "compare", "tck", "inspect"})
  void theToolKeepsItsFlags(String command) throws Exception {
    assertThat(flags(Build.today(), command)).containsAll(flags(Build.release(), command));
  }

  private List<String> flags(Build build, String command) throws Exception {
    String help = java(build, TOOL + " " + command + " --help");
    List<String> flags = FLAG.matcher(help).results().map(MatchResult::group).toList();
    assertThat(flags).contains("--classpath");
    return flags;
  }

  private static void assertSameLines(String today, String release) {
    assertThat(today.lines().toList()).containsExactlyElementsOf(release.lines().toList());
  }

  private String java(Build build, String words) throws Exception {
    String classPath =
        String.join(
            File.pathSeparator,
            classes.toString(),
            SOURCES.resolve("resources").toString(),
            build.classPath());
    List<Object> command = new ArrayList<>(List.of(Command.jdk("java"), "-cp", classPath));
    command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(List.of(words.split(" ")));
    return Command.run(dir, command.toArray());
  }
}
