package org.isotensor.tck;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.tck.Harness.execute;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Feature;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.TestAbortedException;

class KnownFailuresTest {
  private static final BackendProvider MISNAMED = new Harness.Provider("Heap", HeapEngine::new);
  private static final String FAILS = "1.1 the provider names itself";
  private static final String PASSES = "1.2 capabilities never change";
  private static final String DOES_NOT_APPLY = "1.5 discovery finds the provider by name";

  private final Kit kit = Kit.of(MISNAMED, BackendOptions.defaults());

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        FAILS + " # soon, see #7",
        "# A comment.\n\n" + FAILS + "#soon, see #7\n\n",
        "\uFEFF" + FAILS + " # soon, see #7\r\n",
        "  1.1\tthe  provider\u00a0names itself \t # soon, see #7 "
      })
  void aListedFailureIsKnown(String list) throws IOException {
    CheckResult result = kit.withKnownFailures(file(list)).run("1.1").get(0);

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.isKnownFailure()).isTrue();
    assertThat(result.message()).startsWith("known failure (soon, see #7): rule 1.1: provider");
  }

  @Test
  void whatIsNotListedKeepsItsOutcome() throws IOException {
    assertThat(kit.withKnownFailures(file("# " + FAILS)).run("1.1,1.2,1.5"))
        .noneMatch(CheckResult::isKnownFailure)
        .extracting(CheckResult::status)
        .startsWith(Status.FAILED, Status.PASSED, Status.NOT_APPLICABLE);
  }

  @Test
  void anEntryThatDoesNotFailIsAFailure() throws IOException {
    Path file = file(PASSES + "\n" + DOES_NOT_APPLY);

    List<CheckResult> stale = kit.withKnownFailures(file).run("1.2,1.5").subList(0, 2);

    assertThat(stale).allMatch(it -> it.status() == Status.FAILED && !it.isKnownFailure());
    assertThat(stale.get(0).message()).contains(file + ":1 ", "passes", "remove the line");
    assertThat(stale.get(1).message()).contains(file + ":2 ", "needs a provider");
  }

  @Test
  void anEntryForHugeTensorsIsNotStaleInARunWithoutThem() throws IOException {
    Check huge =
        Catalogue.all().stream()
            .filter(it -> it.features().contains(Feature.HUGE_TENSORS))
            .findFirst()
            .orElseThrow();
    CheckResult leftOut =
        new CheckResult(huge.rule(), huge.title(), Status.NOT_APPLICABLE, "", Duration.ZERO);

    assertThat(KnownFailures.read(file(huge.toString())).judge(leftOut)).isEqualTo(leftOut);
  }

  @Test
  void everyBadLineIsNamed() throws IOException {
    Path file = file(String.join("\n", FAILS, "1.2 capabilities", "", "1.5", FAILS + " # again"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> kit.withKnownFailures(file))
        .withMessageContainingAll(
            file + ":2: \"1.2 capabilities\" is no check",
            "such as \"" + PASSES + "\"",
            file + ":4: \"1.5\" is no check",
            file + ":5: \"" + FAILS + "\" repeats " + file + ":1");
  }

  @Test
  void whatIsNoTextFileIsRefused() throws IOException {
    for (Path unreadable : List.of(dir, dir.resolve("missing.txt"))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> kit.withKnownFailures(unreadable))
          .withMessageContaining(unreadable + " is not a readable file");
    }
    Path wide = Files.writeString(dir.resolve("wide.txt"), FAILS, UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kit.withKnownFailures(wide))
        .withMessageContaining(wide + " is not UTF-8");
  }

  @Test
  void everyCheckCanBeListed() throws IOException {
    KnownFailures all =
        KnownFailures.read(
            file(Catalogue.all().stream().map(Check::toString).collect(joining("\n"))));

    assertThat(Catalogue.all())
        .map(it -> new CheckResult(it.rule(), it.title(), Status.FAILED, "", Duration.ZERO))
        .allMatch(failed -> all.judge(failed).isKnownFailure());
  }

  @Test
  void theListInTheDocsIsValid() throws IOException {
    String section =
        Files.readString(Path.of("..", "docs", "tck.md")).split("## Known failures", -1)[1];

    assertThat(kit.withKnownFailures(file(section.split("```(text)?", -1)[1])).run("2.4"))
        .filteredOn(result -> result.message().startsWith("stale entry"))
        .hasSize(2);
  }

  @Test
  void junitAbortsAKnownFailureAndFailsAStaleEntry() throws IOException {
    List<DynamicTest> tests = suite(FAILS + "\n" + PASSES);

    assertThatThrownBy(() -> execute(tests, FAILS))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageStartingWith("known failure: rule 1.1: ");
    assertThatThrownBy(() -> execute(tests, PASSES))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("known.txt:2 lists a known failure, but the check passes");
    assertThatThrownBy(() -> execute(tests, "all ")).hasMessageEndingWith("but was: <2>");
  }

  @Test
  void aFailureInJunitEndsWithTheLineThatWouldListIt() throws IOException {
    List<DynamicTest> tests = suite("");

    assertThatThrownBy(() -> execute(tests, FAILS))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("rule 1.1: ")
        .hasMessageEndingWith("\ncheck: " + FAILS);
  }

  private List<DynamicTest> suite(String list) throws IOException {
    Path file = file(list);
    return new BackendVerification<HeapEngine.Block>() {
      @Override
      protected BackendProvider provider() {
        return MISNAMED;
      }

      @Override
      protected Optional<Path> knownFailures() {
        return Optional.of(file);
      }
    }.specification();
  }

  private Path file(String list) throws IOException {
    return Files.writeString(dir.resolve("known.txt"), list);
  }
}
