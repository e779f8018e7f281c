package org.isotensor.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
  @TempDir Path folder;

  /** A provider whose engine never starts: discovery must not try to. */
  public static class Named implements BackendProvider {
    private final String name;

    Named(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Engine<?> create(BackendOptions options) {
      throw new UnsatisfiedLinkError("no lib" + name);
    }
  }

  public static final class Healthy extends Named {
    public Healthy() {
      super("healthy");
    }
  }

  public static final class Throwing extends Named {
    public Throwing() {
      super("throwing");
      throw new IllegalStateException("licence expired");
    }
  }

  public static final class Newer extends Named {
    public Newer() {
      super("newer");
    }

    @Override
    public int spiVersion() {
      return SPI_VERSION + 1;
    }
  }

  @Test
  void thePropertyBeatsTheVariableWhichBeatsTheClassPath() {
    Discovery found = found("java", "nd4j", "djl");
    assertThat(EngineChoice.configured(found, " ND4J ", "djl").name()).isEqualTo("nd4j");
    assertThat(EngineChoice.configured(found, " ", "Djl\n").name()).isEqualTo("djl");
    assertThat(EngineChoice.configured(found("java", "djl"), null, null).name()).isEqualTo("djl");
    assertThat(EngineChoice.configured(found("java"), null, "").name()).isEqualTo("java");
  }

  @Test
  void noChoiceIsMadeSilently() {
    assertRefused(
        found("java", "nd4j", "djl"),
        null,
        "Several engines",
        "java, nd4j, djl",
        "-Disotensor.backend");
    assertRefused(found(), null, "No engine", "org.isotensor:backend-java");
    assertRefused(
        found("java"),
        "nd4j",
        "\"nd4j\"",
        "isotensor.backend",
        "Found: java",
        "org.isotensor:backend-nd4j");
    assertRefused(found("java"), "mxnet", "\"mxnet\"", "Found: java");
    assertRefused(found("djl", "djl"), "djl", "Several providers", Named.class.getName());
    assertRefused(
        new Discovery(List.of(new Named("java")), List.of("nd4j is broken")),
        null,
        "nd4j is broken");
  }

  @Test
  void brokenProvidersAreListedAndHideNothing() throws IOException {
    try (URLClassLoader loader =
        loaderWith(
            Throwing.class.getName(),
            "no.such.Provider",
            Newer.class.getName(),
            Healthy.class.getName())) {
      Discovery found = Backends.discover(loader);
      assertThat(found.providers()).extracting(BackendProvider::name).containsExactly("healthy");
      assertThat(String.join("\n", found.failures()))
          .contains("licence expired", "no.such.Provider", "newer needs SPI version 2");
      assertThat(EngineChoice.configured(found, "healthy", null)).isInstanceOf(Healthy.class);
    }
  }

  @Test
  void aFailedStartNamesItsCauseAndWhatWasFound() throws IOException {
    try (URLClassLoader loader = loaderWith(Healthy.class.getName())) {
      assertThatThrownBy(
              () -> Backends.open("healthy", BackendOptions.defaults().withClassLoader(loader)))
          .isInstanceOf(BackendException.class)
          .hasMessageContainingAll("healthy cannot start", "no libhealthy", "Found: healthy")
          .hasCauseInstanceOf(UnsatisfiedLinkError.class);
    }
  }

  private URLClassLoader loaderWith(String... providers) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.write(services.resolve(BackendProvider.class.getName()), List.of(providers));
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  private static Discovery found(String... names) {
    return new Discovery(Stream.of(names).<BackendProvider>map(Named::new).toList(), List.of());
  }

  private static void assertRefused(Discovery found, String property, String... words) {
    assertThatThrownBy(() -> EngineChoice.configured(found, property, null))
        .isInstanceOf(BackendException.class)
        .hasMessageContainingAll(words);
  }
}
