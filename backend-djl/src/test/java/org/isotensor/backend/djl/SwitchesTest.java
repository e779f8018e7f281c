package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.isotensor.BackendException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The decision about telemetry, on made-up settings. Nothing here loads DJL. */
class SwitchesTest {
  @ParameterizedTest
  @CsvSource({
    ",,, true",
    ",, true, true",
    "true,,, false",
    "TRUE, 1,, false",
    "false,,, false",
    ", true,, false",
    ", false,, false",
    "1,, true, false"
  })
  void optsOutUnlessTheUserHasChosen(
      String variable, String property, String offline, boolean sets) {
    assertThat(switches(variable, property, offline).needsOptOut()).isEqualTo(sets);
  }

  @ParameterizedTest
  @CsvSource({"1,,", "yes, true,", "'',,", "'true ',,", ", 1,", "1,, false"})
  void refusesAValueThatDjlWouldMisread(String variable, String property, String offline) {
    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(switches(variable, property, offline)::needsOptOut)
        .withMessageContainingAll("OPT_OUT_TRACKING is", "expected true or false");
  }

  private static Switches switches(String variable, String property, String offline) {
    Map<String, String> environment = new HashMap<>();
    environment.compute("OPT_OUT_TRACKING", (name, absent) -> variable);
    environment.compute("DJL_OFFLINE", (name, absent) -> offline);
    Properties properties = new Properties();
    properties.compute("OPT_OUT_TRACKING", (name, absent) -> property);
    return new Switches(environment, properties);
  }
}
