package org.isotensor.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users copy the examples, and {@code Math.pow} and its kin may differ between machines. */
class StrictMathTest {
  /** The methods that Java allows to be an ulp or more off. */
  private static final Pattern INEXACT =
      Pattern.compile(
          "\\bMath\\s*(\\.|::)\\s*(pow|exp|expm1|log|log10|log1p|cbrt|hypot|atan2|a?(sin|cos|tan)h?)\\b");

  @ParameterizedTest
  @ValueSource(strings = {"framework", "spark"})
  void noExampleCallsAnInexactMethodOfMath(String module) throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
      sources = files.filter(Files::isRegularFile).toList();
    }
    assertThat(sources).isNotEmpty();
    for (Path source : sources) {
      assertThat(inexactCalls(Files.readString(source)))
          .as("what %s must take from StrictMath", source)
          .isEmpty();
    }
  }

  @Test
  void findsCallsReferencesAndImports() {
    assertThat(
            inexactCalls(
                "import static java.lang.Math.cos; Math.pow(2, StrictMath.exp(Math.sqrt(x))); Math::tanh"))
        .containsExactly("Math.cos", "Math.pow", "Math::tanh");
  }

  private static List<String> inexactCalls(String source) {
    return INEXACT.matcher(source).results().map(MatchResult::group).toList();
  }
}
