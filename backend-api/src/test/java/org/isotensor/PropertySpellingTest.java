package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertySpellingTest {
  @ParameterizedTest
  @CsvSource({
    "isotensor.maxbytes, isotensor.maxBytes",
    "isotensor.max.bytes, isotensor.maxBytes",
    "isotensor.thread, isotensor.threads",
    "isotensor.backedn, isotensor.backend",
    "IsoTensor.seed, isotensor.seed",
    "isotenser.sampler, isotensor.sampler"
  })
  void aSlipIsReportedOnceWithThePropertyMeant(String given, String meant) {
    assertThat(warningsOf(given))
        .containsExactly("The property " + given + " has no effect. Did you mean " + meant + "?");
    assertThat(warningsOf(given)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"isotensor.threads", "isotensor.djl.seed", "isotensor.mine", "threads"})
  void otherNamesPassInSilence(String name) {
    assertThat(warningsOf(name)).isEmpty();
  }

  private static List<String> warningsOf(String name) {
    Properties properties = new Properties();
    properties.setProperty(name, "1");
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger("org.isotensor");
    logger.setFilter(entry -> !warnings.add(entry.getMessage()));
    try {
      BackendOptions.from(properties);
    } finally {
      logger.setFilter(null);
    }
    return warnings;
  }
}
