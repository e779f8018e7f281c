package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nd4j.linalg.factory.Nd4j;

class Nd4jProviderTest {
  private static final BackendOptions DEFAULTS = BackendOptions.defaults();

  @TempDir Path front;

  @ParameterizedTest
  @CsvSource({
    "nd4j-api-.*, ND4J is not, org.nd4j:nd4j-native:1.0.0-M2.1",
    "nd4j-native-1.*, CPU backend, org.nd4j:nd4j-native:1.0.0-M2.1",
    "javacpp-.*, JavaCPP is not, org.bytedeco:javacpp:1.5.11",
    "openblas-.*, OpenBLAS is not, org.bytedeco:openblas:",
    "nd4j-native-1.*-(linux|macosx|windows).*, jnind4jcpu, nd4j-native:1.0.0-M2.1 with the classifier",
    "javacpp-.*-(linux|macosx|windows).*, jnijavacpp, javacpp:1.5.11 with the classifier",
    "openblas-.*-(linux|macosx|windows).*, jniopenblas, openblas:0.3.19-1.5.7 with the classifier",
  })
  void aMissingJarIsNamed(String jars, String cause, String remedy) throws Exception {
    try (Without loader = new Without(jars)) {
      BackendProvider provider = loader.provider();
      assertThatThrownBy(() -> provider.create(DEFAULTS))
          .isInstanceOf(BackendException.class)
          .hasMessageContainingAll(cause, remedy);
      assertThat(loader.loaded).noneMatch(name -> name.startsWith("org.nd4j."));
    }
  }

  @Test
  void anOldJavaCppPointsToTheBom() throws Exception {
    Path folder = Files.createDirectories(front.resolve("META-INF/maven/org.bytedeco/javacpp"));
    Files.writeString(folder.resolve("pom.properties"), "version=1.5.7");
    try (Without loader = new Without("")) {
      BackendProvider provider = loader.provider();
      assertThatThrownBy(() -> provider.create(DEFAULTS))
          .isInstanceOf(BackendException.class)
          .hasMessageContainingAll("JavaCPP is 1.5.7", "1.5.11 or later", "org.isotensor:bom");
    }
  }

  @Test
  void describesItselfWithoutLoadingTheEngine() throws Exception {
    try (Without loader = new Without("")) {
      BackendProvider provider = loader.provider();
      assertThat(provider.name()).isEqualTo("nd4j");
      assertThat(provider.engineVersion()).isEqualTo("1.0.0-M2.1");
      assertThat(loader.loaded).noneMatch(name -> name.matches("org\\.(nd4j|bytedeco)\\..*"));
    }
  }

  @Test
  void refusesItsOwnUnknownSettingsOnly() {
    assertThatThrownBy(() -> Backends.open("nd4j", DEFAULTS.withSetting("nd4j.speed", "high")))
        .isInstanceOf(BackendException.class)
        .hasMessageContaining("nd4j.speed");
    try (Backend k = Backends.open("nd4j", DEFAULTS.withSetting("other.speed", "high"))) {
      assertThat(k.name()).isEqualTo("nd4j");
    }
  }

  @Test
  void liftsJavaCppsCapUnlessTheUserHasSetOne() {
    Properties properties = new Properties();
    properties.setProperty("org.bytedeco.javacpp.maxbytes", "1G");
    properties.setProperty("org.nd4j.log.initialization", "true");
    Requirements.setDefaults(properties);
    assertThat(properties)
        .doesNotContainKey("org.bytedeco.javacpp.maxBytes")
        .containsEntry("org.bytedeco.javacpp.maxPhysicalBytes", "0")
        .containsEntry("org.nd4j.log.initialization", "true");
  }

  @Test
  void theLowestThreadLimitHoldsWhileItsEngineIsOpen() {
    try (Backend wide = Backends.open("nd4j")) {
      List<Integer> before = threads();
      try (Backend narrow = Backends.open("nd4j", DEFAULTS.withThreads(1))) {
        assertThat(threads()).containsOnly(1);
        assertThat(narrow.constant(1, Shape.of(5000)).sum().toFloat()).isEqualTo(5000);
      }
      assertThat(threads()).isEqualTo(before);
      assertThat(wide.constant(1, Shape.of(5000)).sum().toFloat()).isEqualTo(5000);
    }
  }

  @Test
  void opensAndClosesAThousandTimes() {
    for (int i = 0; i < 1000; i++) {
      Nd4jEngine engine;
      try (Backend k = Backends.open(new Nd4jProvider(), DEFAULTS)) {
        engine = k.unwrap(Nd4jEngine.class);
        assertThat(k.constant(i, Shape.of(2)).sum().toFloat()).isEqualTo(2f * i);
      }
      assertThat(engine.liveAllocations()).hasValue(0);
    }
  }

  private static List<Integer> threads() {
    return List.of(Nd4j.getEnvironment().maxMasterThreads(), Nd4j.factory().blas().getMaxThreads());
  }

  /** The test's class path, less some jars. It shares only Isotensor's API with the test. */
  private final class Without extends URLClassLoader {
    final List<String> loaded = new ArrayList<>();

    Without(String jars) throws IOException {
      super(new URL[] {front.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        File file = new File(entry);
        if (!file.getName().matches(jars)) {
          addURL(file.toURI().toURL());
        }
      }
    }

    BackendProvider provider() throws ReflectiveOperationException {
      return (BackendProvider)
          loadClass(Nd4jProvider.class.getName()).getConstructor().newInstance();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      loaded.add(name);
      return name.startsWith("org.isotensor.") && !name.contains(".nd4j.")
          ? Class.forName(name)
          : super.findClass(name);
    }
  }
}
