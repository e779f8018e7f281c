package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.isotensor.BackendException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The installations here are directories of descriptors, from which DJL cannot load. */
class InstallationTest {
  private static final String API = "ai/djl/engine/api.properties";
  private static final String ENGINE = "pytorch-engine.properties";
  private static final String NATIVES = "native/lib/pytorch.properties";
  private static final String JNI = "jnilib/pytorch.properties";

  private final String platform = NativeBuild.chosen().classifier();

  @TempDir private Path jars;
  @AutoClose private URLClassLoader loader;

  @BeforeEach
  void describeACompleteInstallation() throws IOException {
    loader = new URLClassLoader(new URL[] {jars.toUri().toURL()}, null);
    write("ai/djl/engine/Engine.class", "");
    write(API, "djl_version=0.36.0");
    write(ENGINE, "djl_version=0.36.0\npytorch_version=2.7.1");
    write(JNI, "jni_version=2.7.1-0.36.0");
    writeNatives("2.7.1-20250812", "cpu", platform);
  }

  @ParameterizedTest
  @CsvSource({
    "ai/djl/engine/Engine.class, add the dependency ai.djl:api",
    ENGINE + ", add the dependency ai.djl.pytorch:pytorch-engine",
    JNI + ", declare ai.djl.pytorch:pytorch-jni:2.7.1-0.36.0",
    NATIVES + ", add the dependency ai.djl.pytorch:pytorch-native-cpu:2.7.1 with the classifier"
  })
  void namesTheMissingDependency(String resource, String remedy) throws IOException {
    check(Map.of());
    Files.delete(jars.resolve(resource));

    refusal(Map.of()).withMessageContaining(remedy);
  }

  @Test
  void refusesWhateverElseDjlWouldDownload() throws IOException {
    check(Map.of("PYTORCH_VERSION", "2.7.1"));
    refusal(Map.of("PYTORCH_VERSION", "2.5.1"))
        .withMessageContaining("PYTORCH_VERSION is \"2.5.1\"");

    write(JNI, "jni_version=2.7.1-0.35.0");
    refusal(Map.of()).withMessageEndingWith("declare ai.djl.pytorch:pytorch-jni:2.7.1-0.36.0");

    writeNatives("2.7.1", "cpu", "plan9-mips");
    refusal(Map.of()).withMessageContaining("native library is missing");
  }

  @Test
  void anOlderDjlIsToldOnlyOfArtifactsThatExist() throws IOException {
    write(ENGINE, "djl_version=0.33.0\npytorch_version=2.5.1");
    refusal(Map.of())
        .withMessageContainingAll(
            "org.isotensor:bom", "pytorch-jni:2.5.1-0.33.0", "pytorch-native-cpu:2.5.1")
        .withMessageNotContaining("2.7.1-0.33.0");

    write(JNI, "jni_version=2.5.1-0.33.0");
    writeNatives("2.5.1-20241113", "cpu", platform);
    check(Map.of());
  }

  @ParameterizedTest
  @CsvSource({"0.20.0", "0.40.0"})
  void aDjlThatIsNotKnownToWorkIsToldToAlign(String version) throws IOException {
    write(ENGINE, "djl_version=" + version + "\npytorch_version=2.7.1");

    refusal(Map.of())
        .withMessageContaining("org.isotensor:bom")
        .withMessageNotContaining("pytorch-jni");
  }

  @Test
  void aGpuBuildIsEnoughWhereDjlWouldLoadIt() throws IOException {
    writeNatives("2.7.1", "cu128", platform);

    new Installation(loader)
        .checkNatives(new NativeBuild("2.7.1", platform, true), switches(Map.of()));
  }

  @Test
  void aGpuBuildWithoutItsRuntimeIsNamed() throws IOException {
    writeNatives("2.7.1", "cu999", platform);

    refusal(Map.of()).withMessageContainingAll("CUDA runtime", "cu999", "pytorch-native-cpu:2.7.1");
  }

  @Test
  void theApplicationsOwnCopyOfPytorchIsEnough() throws IOException {
    Files.delete(jars.resolve(NATIVES));
    String own = jars.resolve("own").toString();
    refusal(Map.of("PYTORCH_LIBRARY_PATH", own)).withMessageContaining("native library is missing");

    write("own/" + System.mapLibraryName("torch"), "");
    check(Map.of("PYTORCH_LIBRARY_PATH", own));
    refusal(Map.of("PYTORCH_LIBRARY_PATH", own, "PYTORCH_VERSION", "2.5.1"))
        .withMessageContaining("no JNI library joins DJL 0.36.0 to PyTorch 2.5.1");
  }

  @Test
  void describesEachVersionThatIsNotTheTestedOne() throws IOException {
    Installation installation = new Installation(loader);
    assertThat(installation.untested("2.7.1")).isEmpty();
    assertThat(installation.untested("2.5.1").orElseThrow()).contains("and PyTorch 2.5.1, but");

    write(API, "djl_version=0.33.0");
    assertThat(installation.untested("2.7.1").orElseThrow()).contains("api 0.33.0");

    write(API, "djl_version=0.36.0");
    write(ENGINE, "djl_version=0.35.0\npytorch_version=2.7.1");
    assertThat(installation.untested("2.7.1").orElseThrow()).contains("pytorch-engine 0.35.0");
  }

  private ThrowableAssertAlternative<BackendException> refusal(Map<String, String> environment) {
    return assertThatExceptionOfType(BackendException.class).isThrownBy(() -> check(environment));
  }

  private void check(Map<String, String> environment) {
    Installation installation = new Installation(loader);
    installation.checkClasses();
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      installation.checkNatives(NativeBuild.chosen(), switches(environment));
    } finally {
      Thread.currentThread().setContextClassLoader(context);
    }
  }

  private static Switches switches(Map<String, String> environment) {
    return new Switches(environment, new Properties());
  }

  private void writeNatives(String version, String flavor, String classifier) throws IOException {
    write(NATIVES, "version=%s\nflavor=%s\nclassifier=%s".formatted(version, flavor, classifier));
  }

  private void write(String resource, String text) throws IOException {
    Files.createDirectories(jars.resolve(resource).getParent());
    Files.writeString(jars.resolve(resource), text);
  }
}
