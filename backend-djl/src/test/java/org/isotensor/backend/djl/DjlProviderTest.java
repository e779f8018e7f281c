package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import ai.djl.pytorch.jni.JniUtils;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The incomplete installations here are directories of descriptors, from which DJL cannot load. */
class DjlProviderTest {
  private static final String NATIVES = "native/lib/pytorch.properties";
  private static final String JNI = "jnilib/pytorch.properties";

  @TempDir private Path jars;

  @BeforeEach
  void describeACompleteInstallation() throws IOException {
    String platform =
        Installation.platform(System.getProperty("os.name"), System.getProperty("os.arch"));
    write("ai/djl/engine/Engine.class", "");
    write("pytorch-engine.properties", "djl_version=0.9.0\npytorch_version=1.2.3");
    write(JNI, "jni_version=1.2.3-0.9.0");
    write(NATIVES, "version=1.2.3-20250812\nflavor=cpu\nclassifier=" + platform);
  }

  @ParameterizedTest
  @CsvSource({
    "ai/djl/engine/Engine.class, ai.djl:api",
    "pytorch-engine.properties, ai.djl.pytorch:pytorch-engine",
    JNI + ", ai.djl.pytorch:pytorch-jni:1.2.3-0.9.0",
    NATIVES + ", ai.djl.pytorch:pytorch-native-cpu:1.2.3 with the classifier"
  })
  void namesTheMissingDependency(String resource, String dependency) throws IOException {
    check(Map.of());
    Files.delete(jars.resolve(resource));

    assertRefused(Map.of(), "add the dependency " + dependency);
  }

  @Test
  void refusesWhateverElseDjlWouldDownload() throws IOException {
    check(Map.of("PYTORCH_VERSION", "1.2.3"));
    assertRefused(Map.of("PYTORCH_VERSION", "1.3.0"), "PYTORCH_VERSION is \"1.3.0\"");

    write(JNI, "jni_version=1.2.3-0.8.0");
    assertRefused(Map.of(), "pytorch-jni:1.2.3-0.9.0");

    write(NATIVES, "version=1.2.3\nflavor=cpu\nclassifier=plan9-mips");
    assertRefused(Map.of(), "pytorch-native-cpu");
  }

  @Test
  void theProviderWorksWithNoClassOfDjlInReach() throws Exception {
    URL[] ours = {locationOf(DjlProvider.class), locationOf(BackendProvider.class)};
    try (URLClassLoader bare = new URLClassLoader(ours, ClassLoader.getPlatformClassLoader())) {
      Object provider = bare.loadClass(DjlProvider.class.getName()).getConstructor().newInstance();

      assertThat(provider.getClass().getMethod("engineVersion").invoke(provider))
          .isEqualTo("unknown");
    }
  }

  @Test
  void reportsBothVersions() {
    assertThat(new DjlProvider().engineVersion()).matches("[\\d.]+ \\(PyTorch [\\d.]+\\)");
  }

  @Test
  void refusesUnknownSettings() {
    BackendOptions options = BackendOptions.defaults().withSetting("djl.device", "gpu");

    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(() -> new DjlProvider().create(options))
        .withMessageContaining("djl.device is unknown");
  }

  @Test
  void eachBackendRunsWithItsOwnThreadCount() {
    try (Backend one = Backends.open("djl", BackendOptions.defaults().withThreads(1));
        Backend two = Backends.open("djl", BackendOptions.defaults().withThreads(2))) {
      one.constant(1, Shape.of(4)).neg().close();
      assertThat(JniUtils.getNumThreads()).isEqualTo(1);
      two.constant(1, Shape.of(4)).neg().close();
      assertThat(JniUtils.getNumThreads()).isEqualTo(2);
    }
  }

  private void assertRefused(Map<String, String> environment, String remedy) {
    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(() -> check(environment))
        .withMessageContaining(remedy);
  }

  private void check(Map<String, String> environment) throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jars.toUri().toURL()}, null)) {
      new Installation(loader).check(new Switches(environment, new Properties()));
    }
  }

  private void write(String resource, String text) throws IOException {
    Files.createDirectories(jars.resolve(resource).getParent());
    Files.writeString(jars.resolve(resource), text);
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
