package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.bytedeco.javacpp.Loader;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TensorFlowProviderTest {
  private static final ClassLoader TESTS = TensorFlowProviderTest.class.getClassLoader();

  @Test
  void reportsTheVersionOfTensorFlowJava() {
    assertThat(new TensorFlowProvider().engineVersion()).matches("\\d+\\.\\d+\\.\\d+");
  }

  @Test
  void isDiscoveredAndExplainsItselfWithoutTensorFlow() throws Exception {
    ClassLoader apiOnly =
        new ClassLoader(ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("org.isotensor.") || name.contains(".backend.")) {
              throw new ClassNotFoundException(name);
            }
            return TESTS.loadClass(name);
          }
        };
    URL adapter = TensorFlowProvider.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader bare = new URLClassLoader(new URL[] {adapter}, apiOnly)) {
      BackendProvider provider =
          bare.loadClass(TensorFlowProvider.class.getName())
              .asSubclass(BackendProvider.class)
              .getConstructor()
              .newInstance();

      assertThat(provider.engineVersion()).isEqualTo("unknown");
      assertThatExceptionOfType(BackendException.class)
          .isThrownBy(() -> provider.create(BackendOptions.defaults()))
          .withMessageContaining("add the dependency org.tensorflow:tensorflow-core-api");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TF_Tensor.class, add the dependency org.tensorflow:tensorflow-core-native",
    "Pointer.class, add the dependency org.bytedeco:javacpp:1.5.11",
    "jnitensorflow, org.tensorflow:tensorflow-core-native:1.1.0 with the classifier"
  })
  void namesTheMissingDependency(String hidden, String remedy) {
    ClassLoader incomplete =
        new ClassLoader(TESTS) {
          @Override
          public URL getResource(String name) {
            return name.contains(hidden) ? null : super.getResource(name);
          }
        };

    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(new Installation(incomplete)::check)
        .withMessageContaining(remedy);
  }

  @Test
  void namesTheBomForAnOldJavaCpp(@TempDir Path jar) throws IOException {
    Path maven = Files.createDirectories(jar.resolve("META-INF/maven/org.bytedeco/javacpp"));
    Files.writeString(maven.resolve("pom.properties"), "version=1.5.7");

    try (URLClassLoader mixed = new URLClassLoader(new URL[] {jar.toUri().toURL()}, TESTS)) {
      assertThatExceptionOfType(BackendException.class)
          .isThrownBy(new Installation(mixed)::check)
          .withMessageContaining("JavaCPP is 1.5.7, expected 1.5.11 or later")
          .withMessageContaining("org.isotensor:bom");
    }
  }

  @Test
  void namesPlatformsAsJavaCppDoes() {
    assertThat(Installation.platform(System.getProperty("os.name"), System.getProperty("os.arch")))
        .isEqualTo(Loader.Detector.getPlatform());
    assertThat(Installation.platform("Mac OS X", "aarch64")).isEqualTo("macosx-arm64");
    assertThat(Installation.platform("Windows 11", "amd64")).isEqualTo("windows-x86_64");
  }

  @Test
  void warnsOnceOfAnUntestedVersion(@TempDir Path jar) throws IOException {
    Path maven = jar.resolve("META-INF/maven/org.tensorflow/tensorflow-core-api");
    Files.writeString(Files.createDirectories(maven).resolve("pom.properties"), "version=1.2.0");

    assertThat(warningsOf(new Installation(TESTS)::check)).isEmpty();
    try (URLClassLoader newer = new URLClassLoader(new URL[] {jar.toUri().toURL()}, TESTS)) {
      assertThat(warningsOf(new Installation(newer)::check))
          .singleElement(STRING)
          .contains("tensorflow-core-api is 1.2.0", "use the tested version, 1.1.0");
      assertThat(warningsOf(new Installation(newer)::check)).isEmpty();
    }
  }

  @Test
  void refusesItsOwnUnknownSettingsOnly() {
    BackendOptions foreign = BackendOptions.defaults().withSetting("other.jit", "true");
    Backends.open("tensorflow", foreign).close();

    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(
            () -> Backends.open("tensorflow", foreign.withSetting("tensorflow.jit", "true")))
        .withMessageContaining("tensorflow.jit is unknown");
  }

  private static List<String> warningsOf(Runnable action) {
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger("org.isotensor");
    logger.setFilter(record -> !warnings.add(record.getMessage()));
    try {
      action.run();
    } finally {
      logger.setFilter(null);
    }
    return warnings;
  }
}
