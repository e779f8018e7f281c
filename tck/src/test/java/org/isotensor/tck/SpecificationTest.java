package org.isotensor.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.junit.jupiter.api.Test;

/** Holds the specification and the checks to each other. */
class SpecificationTest {
  private static final Pattern RULE =
      Pattern.compile("^- \\*\\*(\\d+\\.\\d+) .*(?:\\R +\\S.*)*", Pattern.MULTILINE);

  @Test
  void everyRuleHasACheckAndEveryCheckARule() throws IOException {
    List<String> checked = Catalogue.all().stream().map(Check::rule).distinct().toList();

    assertThat(rules().stream().map(rule -> rule.group(1)))
        .containsExactlyInAnyOrderElementsOf(checked);
  }

  @Test
  void everyRuleHasAFaultyEngineOrAReasonWhyThereIsNone() throws IOException {
    Stream<String> broken = FaultyEnginesTest.faults().map(Fault::rule).distinct();

    assertThat(Stream.concat(broken, FaultyEnginesTest.CORE_ONLY.keySet().stream()))
        .as("the rules of FaultyEnginesTest's faults, and those of its CORE_ONLY")
        .containsExactlyInAnyOrderElementsOf(rules().stream().map(rule -> rule.group(1)).toList());
  }

  @Test
  void everyRuleGivesItsReason() throws IOException {
    assertThat(rules())
        .isNotEmpty()
        .allSatisfy(rule -> assertThat(rule.group()).contains("*Why:*"));
  }

  @Test
  void checksHaveDistinctNames() {
    assertThat(Catalogue.all()).extracting(Check::toString).doesNotHaveDuplicates();
  }

  private static List<MatchResult> rules() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> pages = Files.walk(Path.of("..", "docs"))) {
      for (Path page : pages.filter(file -> file.toString().endsWith(".md")).toList()) {
        text.append('\n').append(Files.readString(page));
      }
    }
    return RULE.matcher(text).results().toList();
  }
}
