package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Logger;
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
  void warnsOnceOfAnUntestedVersion() throws Exception {
    assertThat(warningsOf(() -> Backends.open("nd4j").close())).isEmpty();
    pretendNd4jIs("1.0.0-M3");
    // Without this library the provider stops after its warning, and loads no second ND4J.
    try (Without loader = new Without("openblas-.*-(linux|macosx|windows).*")) {
      BackendProvider provider = loader.provider();
      Runnable open =
          () ->
              assertThatThrownBy(() -> provider.create(DEFAULTS))
                  .hasMessageContaining("jniopenblas");
      assertThat(warningsOf(open))
          .singleElement(STRING)
          .contains("ND4J is 1.0.0-M3", "use the tested version, 1.0.0-M2.1");
      assertThat(warningsOf(open)).isEmpty();
    }
  }

  @Test
  void refusesAVersionThatLacksTheNativeInterface() throws Exception {
    pretendNd4jIs("1.0.0-beta7");
    try (Without loader = new Without("nd4j-native-1.*")) {
      BackendProvider provider = loader.provider();
      assertThatThrownBy(() -> provider.create(DEFAULTS))
          .isInstanceOf(BackendException.class)
          .hasMessageContainingAll("ND4J 1.0.0-beta7", "use the tested version, 1.0.0-M2.1");
    }
  }

  @Test
  void theLowestThreadLimitHoldsWhileItsCallRuns() {
    List<Integer> before = threads();
    int many = Integer.MAX_VALUE;

    assertThat(limitedTo(many, Nd4jProviderTest::threads)).isEqualTo(before);
    assertThat(limitedTo(1, () -> limitedTo(many, Nd4jProviderTest::threads))).containsOnly(1);
    assertThat(threadsInACall(1, Nd4jEngine.FEWEST_SHARED)).containsOnly(1);
    assertThat(threads()).isEqualTo(before);
  }

  @Test
  void onlyLargeLoopsShareTheThreadsThatTheBlasAlwaysHas() {
    List<Integer> all = threads();
    int many = Collections.max(all);

    assertThat(threadsInACall(many, Nd4jEngine.FEWEST_SHARED)).isEqualTo(all);
    assertThat(threadsInACall(many, Nd4jEngine.FEWEST_SHARED - 1)).containsExactly(1, all.get(1));
    assertThat(threads()).isEqualTo(all);
  }

  private static List<Integer> limitedTo(int threads, Supplier<List<Integer>> call) {
    return Threads.LOOPS.limitedTo(threads, () -> Threads.BLAS.limitedTo(threads, call));
  }

  private static List<Integer> threadsInACall(int option, long elements) {
    List<Integer> seen = new ArrayList<>();
    try (Backend k = Backends.open("nd4j", DEFAULTS.withThreads(option))) {
      k.unwrap(Nd4jEngine.class)
          .run(
              Shape.of(elements),
              call -> {
                seen.addAll(threads());
                return null;
              });
    }
    return seen;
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
    return List.of(Nd4j.getEnvironment().maxMasterThreads(), BlasThreads.get());
  }

  private void pretendNd4jIs(String version) throws IOException {
    Path folder = Files.createDirectories(front.resolve("META-INF/maven/org.nd4j/nd4j-native"));
    Files.writeString(folder.resolve("pom.properties"), "version=" + version);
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
