package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.isotensor.Backend;
import org.isotensor.spi.BackendProvider;
import org.isotensor.weights.application.Application;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar as users get it, which holds its own protobuf and Jackson. */
class PackagedJarIT {
  private static final String JAR = System.getProperty("weights.jar");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"protobuf-java-3.25.5", "protobuf-java-4.31.1", "jackson-core-2.13.5"})
  void worksBesideTheApplicationsOwnVersion(String library) throws Exception {
    Path other = Path.of("target/other-versions", library + ".jar");
    assertThat(other).exists();
    assertReadsEveryFormat(
        "-cp", String.join(File.pathSeparator, other.toString(), ours(), home(getClass())));
  }

  @Test
  void worksAsANamedModuleWithNeitherLibrary() throws Exception {
    // Limited, so that only the descriptor brings in the JDK's modules.
    String modules = "org.isotensor.weights,org.isotensor.backend.java";
    assertReadsEveryFormat(
        "-p",
        ours(),
        "--limit-modules",
        modules,
        "--add-modules",
        modules,
        "-cp",
        home(getClass()));
  }

  @Test
  void holdsOnlyItsOwnPackagesAndTheLicencesOfItsCopies() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .contains(
              "module-info.class",
              "META-INF/protobuf-LICENSE",
              "META-INF/LICENSE",
              "META-INF/NOTICE")
          .allMatch(
              name ->
                  name.matches(
                      "org/isotensor/weights/.*|module-info.class|META-INF/(maven/.*|[^/]+)"));
    }
  }

  private void assertReadsEveryFormat(String... options) throws Exception {
    String text = Samples.constant("w", "dtype: DT_FLOAT future: 1 float_val: 2");
    byte[] onnx = Samples.onnx("initializer { name: 'w' data_type: 1 float_data: 1 }");
    byte[] safetensors =
        Samples.safetensors(
            "{'w':{'dtype':'F32','shape':[],'data_offsets':[0,4]}}", Samples.floats(3));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.add(Application.class.getName());
    for (byte[] content : List.of(onnx, text.getBytes(UTF_8), safetensors)) {
      command.add(Files.write(Files.createTempFile(dir, "model", ""), content).toString());
    }
    Path errors = dir.resolve("errors");
    Process child = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(output.lines()).containsExactly("[1.0]", "[2.0]", "[3.0]");
    assertThat(errors).content(UTF_8).as("a log of skipped fields").doesNotContain("future");
  }

  /** Returns the paths of the jar, the API and the engine. */
  private static String ours() throws URISyntaxException {
    Class<?> engine =
        ServiceLoader.load(BackendProvider.class).findFirst().orElseThrow().getClass();
    return String.join(File.pathSeparator, JAR, home(Backend.class), home(engine));
  }

  private static String home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
