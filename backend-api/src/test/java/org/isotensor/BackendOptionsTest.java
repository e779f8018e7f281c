package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Properties;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendOptionsTest {
  @Test
  void anEngineIsNeverAskedForMoreThreadsThanASystemCanStart() {
    assertThat(threadsGivenToTheEngine(16)).isEqualTo(16);
    assertThat(threadsGivenToTheEngine(Integer.MAX_VALUE))
        .isEqualTo(Math.max(16, 4 * Runtime.getRuntime().availableProcessors()));
  }

  private static int threadsGivenToTheEngine(int asked) {
    int[] given = new int[1];
    TestEngine.open(
            BackendOptions.defaults().withThreads(asked),
            options -> {
              given[0] = options.threads();
              return new TestEngine(true);
            })
        .close();
    return given[0];
  }

  @Test
  void readsProperties() {
    BackendOptions options =
        from(
            "seed",
            " -7 ",
            "maxBytes",
            "512M",
            "threads",
            "3",
            "sampler",
            "Engine",
            "tensorflow.name",
            "x",
            "backend",
            "nd4j");
    assertThat(options.seed()).contains(Seed.of(-7));
    assertThat(options.maxBytes()).hasValue(512L << 20);
    assertThat(options.threads()).isEqualTo(3);
    assertThat(options.sampler()).isEqualTo(Sampler.ENGINE);
    assertThat(options.settings()).isEqualTo(Map.of("tensorflow.name", "x"));
  }

  @Test
  void reproducibleModeIsOffUnlessAskedFor() {
    assertThat(from().reproducible()).isFalse();
    assertThat(from("reproducible", "False").reproducible()).isFalse();
    assertThat(from("reproducible", " TRUE ").withThreads(1).reproducible()).isTrue();
  }

  @Test
  void readsASeedsTextForm() {
    Seed seed = Seed.of(1).fold("a");
    assertThat(from("seed", seed.toString()).seed()).contains(seed);
  }

  @ParameterizedTest
  @CsvSource({
    "seed,abc",
    "seed,99999999999999999999",
    "maxBytes,0",
    "maxBytes,1.5g",
    "maxBytes,g",
    "maxBytes,99999999999t",
    "threads,-1",
    "sampler,native",
    "reproducible,ture",
    "reproducible,1"
  })
  void aBadPropertyIsNamed(String key, String value) {
    assertThatThrownBy(() -> from(key, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("isotensor." + key, value, "expected");
  }

  @Test
  void changesLeaveTheOriginalAlone() {
    BackendOptions original = from().withSetting("a.b", "1");
    BackendOptions changed = original.withSetting("a.b", "2").withSeed(Seed.of(1)).withMaxBytes(8);
    assertThat(changed.settings()).isEqualTo(Map.of("a.b", "2"));
    assertThat(original.settings()).isEqualTo(Map.of("a.b", "1"));
    assertThat(original.seed()).isEmpty();
    assertThat(original.maxBytes()).isEmpty();
  }

  private static BackendOptions from(String... keysAndValues) {
    Properties properties = new Properties();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.setProperty("isotensor." + keysAndValues[i], keysAndValues[i + 1]);
    }
    return BackendOptions.from(properties);
  }
}
