package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
  private static final String KNOWN = Training.KNOWN_DIGEST.substring(0, 16);

  @TempDir Path dir;

  @Test
  void fourEnginesAgreeOnOneScreenWithoutChatter() throws Exception {
    String out = Run.childJvm(Main.class, "compare").exits(Main.OK);
    List<String> lines = out.lines().toList();

    assertThat(lines).hasSizeLessThanOrEqualTo(40).allMatch(line -> line.length() <= 100);
    for (Creation op : Creation.values()) {
      assertThat(out)
          .containsPattern(
              op
                  + " +java +(\\S.* \\p{XDigit}{16})\\R +djl +\\1\\R +nd4j +\\1\\R +tensorflow +\\1");
    }
    assertThat(lines).anyMatch(line -> line.matches("Compute: (\\d+) of \\1 operations .*"));
    assertThat(lines).anyMatch(line -> line.matches("  on( +" + KNOWN + "){4}"));
    assertThat(lines)
        .filteredOn(line -> line.matches("  off( +\\p{XDigit}{16}){4}"))
        .singleElement()
        .matches(line -> !line.matches("  off( +" + KNOWN + "){4}"), "has digests that differ");
    assertThat(lines).last().asString().startsWith("4 engines agree");
  }

  @Test
  void verboseHasAColumnForEachEngineAndARowForEachOperation() throws IOException {
    List<String> lines =
        withExtra(FaultyProviders.Correct.class, "--shape=9x11", "--verbose")
            .exits(Main.OK)
            .lines()
            .toList();

    assertThat(lines).anyMatch(line -> line.matches("randomNormal +java +extra"));
    assertThat(lines)
        .filteredOn(line -> line.startsWith("  digest"))
        .hasSize(6)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("  digest +(\\p{XDigit}{16}) +\\1"));
    // An engine is not blamed for the dtypes that it lacks.
    assertThat(lines).anyMatch(line -> line.matches("argmax +0 +n/a"));
    assertThat(lines).anyMatch(line -> line.matches("mul of bfloat16 +0 +n/a"));
    assertThat(lines).anyMatch(line -> line.matches("  on( +" + KNOWN + "){2}"));
    assertThat(lines).last().asString().startsWith("2 engines agree");
  }

  @Test
  void anotherDigestInReproducibleModeIsADifference() throws IOException {
    assertThat(withExtra(FaultyProviders.Boastful.class, "--shape=5").exits(Main.FAULT))
        .containsPattern("  on +" + KNOWN + " +\\p{XDigit}{16} DIFFERS")
        .contains("The engines DIFFER on training.");
    Map<String, String> json =
        parse(withExtra(FaultyProviders.Boastful.class, "--shape=5", "--json").exits(Main.FAULT));

    assertThat(json)
        .containsEntry("/agree", "false")
        .containsEntry("/training/agree", "false")
        .containsEntry("/training/known", Training.KNOWN_DIGEST)
        .containsEntry("/training/results/extra/off/sha256", Training.KNOWN_DIGEST)
        .doesNotContainEntry("/training/results/extra/on/sha256", Training.KNOWN_DIGEST);
  }

  @Test
  void theTrainingRunLearns() throws IOException {
    double loss = Double.parseDouble(onJava("--shape=5").get("/training/results/java/on/loss"));

    assertThat(loss).as("against the loss of guessing").isLessThan(0.6 * Math.log(10));
  }

  @Test
  void theBriefOutputNamesAnOperationOutOfBounds() throws IOException {
    assertThat(withExtra(FaultyProviders.Inaccurate.class, "--shape=5").exits(Main.FAULT))
        .doesNotContainPattern("Compute: (\\d+) of \\1 ")
        .contains("sinh on extra: ", "The engines DIFFER on sinh.");
  }

  @Test
  void oneWrongBitIsADifference() throws IOException {
    String out = withExtra(FaultyProviders.OneBitOff.class, "--shape=300,300").exits(Main.FAULT);

    assertThat(out).contains("randomUniform DIFFERS", "DIFFER on createVariable, randomUniform");
  }

  @Test
  void computeIsJudgedByTheBoundsOfTheSpec() throws IOException {
    Map<String, String> json =
        parse(withExtra(FaultyProviders.Inaccurate.class, "--json").exits(Main.FAULT));

    assertThat(json)
        .containsEntry("/agree", "false")
        .containsEntry("/creation/randomNormal/agree", "true")
        .containsEntry("/compute/exp/agree", "true")
        .containsEntry("/compute/sinh/agree", "false")
        .containsEntry("/compute/sinh/results/java/violation", "null");
    assertThat(json.get("/compute/sinh/results/extra/violation")).contains("index 0");
    assertThat(Double.parseDouble(json.get("/compute/exp/results/extra/largestDifference")))
        .isPositive();
  }

  @Test
  void anEngineThatDoesNotStartIsAnError() throws IOException {
    withExtra(FaultyProviders.Unloadable.class, "--shape=5").isRefusedWith("add extra-native");
  }

  @Test
  void anEngineThatThrowsIsNamed() throws IOException {
    withExtra(FaultyProviders.Unreadable.class, "--shape=5")
        .isRefusedWith("createVariable failed on extra");
  }

  @Test
  void statisticsAreThoseOfTheValues() throws IOException {
    Map<String, String> json = onJava("--shape=2x2");

    String variable = "/creation/createVariable/results/java/";
    assertThat(json)
        .containsEntry(variable + "count", "4")
        .containsEntry(variable + "mean", "0.375")
        .containsEntry(variable + "deviation", Double.toString(Math.sqrt(5.0 / 64)))
        .containsEntry(variable + "min", "0.0")
        .containsEntry(variable + "max", "0.75");
  }

  @Test
  void theSeedDecidesTheValues() throws IOException {
    String digest = "/creation/randomNormal/results/java/sha256";
    Map<String, String> first = onJava("--shape=9", "--seed=-7");

    assertThat(onJava("--shape=9", "--seed=" + first.get("/seed")))
        .containsEntry(digest, first.get(digest));
    assertThat(onJava("--shape=9", "--seed=7").get(digest)).isNotEqualTo(first.get(digest));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "3,0", "[2, 3]", "1x2x1x2x1x2x1x2"})
  void takesEveryKindOfShape(String shape) throws IOException {
    assertThat(onJava("--shape", shape)).containsEntry("/agree", "true");
  }

  private Run withExtra(Class<?> provider, String... options) throws IOException {
    List<Object> args = new ArrayList<>(List.of("compare", "--backends=java,extra"));
    args.addAll(List.of(options));
    args.add("--classpath=" + FaultyProviders.offer(provider, dir));
    return Run.tool(args.toArray());
  }

  private static Map<String, String> onJava(String... options) throws IOException {
    List<String> args = new ArrayList<>(List.of("compare", "--backends= JAVA ", "--json"));
    args.addAll(List.of(options));
    return parse(Run.tool(args.toArray()).exits(Main.OK));
  }

  /** Returns each scalar under its JSON pointer. */
  private static Map<String, String> parse(String json) throws IOException {
    Map<String, String> scalars = new HashMap<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue()) {
          scalars.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
        }
      }
    }
    return scalars;
  }
}
