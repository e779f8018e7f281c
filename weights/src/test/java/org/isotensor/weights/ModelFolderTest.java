package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither external data nor a shard may lie outside the model's folder. */
class ModelFolderTest extends WeightsTestBase {
  private static final String HEADER =
      String.format("%-56s", "{'w':{'dtype':'F32','shape':[],'data_offsets':[0,4]}}");

  private Path folder;
  private Path outside;

  @BeforeEach
  void createFiles() throws IOException {
    folder = Files.createDirectories(dir.resolve("model/sub")).getParent();
    // Its path starts with the folder's, as text.
    outside = Files.createDirectory(dir.resolve("model-private"));
    Files.write(outside.resolve("data"), Samples.safetensors(HEADER, Samples.floats(13)));
    Files.write(folder.resolve("sub/data"), Samples.safetensors(HEADER, Samples.floats(7)));
  }

  private List<Path> modelsNaming(String location) throws IOException {
    String escaped = location.replace("\\", "\\\\");
    return List.of(
        Files.writeString(
            folder.resolve("index"), "{\"weight_map\": {\"w\": \"" + escaped + "\"}}"),
        Files.write(
            folder.resolve("onnx"),
            Samples.onnx(
                "initializer { name: 'w' data_type: 1 data_location: 1 external_data { key: 'offset' value: '64' } external_data { key: 'location' value: '"
                    + escaped
                    + "' } }")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sub/data", "./sub/data", "sub\\data"})
  void readsFromASubfolder(String location) throws IOException {
    assertThat(modelsNaming(location))
        .allSatisfy(model -> assertThat(values(model, "w")).containsExactly(7));
  }

  @Test
  void refusesPathsThatLeave() throws IOException {
    for (String location :
        List.of(
            "../model-private/data",
            "sub/../../model-private/data",
            "..\\model-private\\data",
            "..",
            "C:data",
            outside.resolve("data").toString())) {
      modelsNaming(location).forEach(model -> assertRefused(model, "outside the model's folder"));
    }
  }

  @Test
  void namesAFileThatIsMissingOrAFolder() throws IOException {
    modelsNaming("absent").forEach(model -> assertRefused(model, "'absent': no such file"));
    modelsNaming("sub").forEach(model -> assertRefused(model, "'sub': a directory"));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void followsLinksOnlyInside() throws IOException {
    Files.createSymbolicLink(folder.resolve("file"), outside.resolve("data"));
    Files.createSymbolicLink(folder.resolve("folder"), outside);
    Files.createSymbolicLink(folder.resolve("inside"), Path.of("sub/data"));
    for (String location : List.of("file", "folder/data")) {
      modelsNaming(location).forEach(model -> assertRefused(model, "link that leads outside"));
    }
    assertThat(modelsNaming("inside"))
        .allSatisfy(model -> assertThat(values(model, "w")).containsExactly(7));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void readsACacheWhoseFilesAllLinkIntoOneFolder() throws IOException {
    Path snapshot = Files.createDirectory(dir.resolve("snapshot"));
    Files.createSymbolicLink(snapshot.resolve("shard"), folder.resolve("sub/data"));
    for (Path model : modelsNaming("shard")) {
      assertThat(
              values(Files.createSymbolicLink(snapshot.resolve(model.getFileName()), model), "w"))
          .containsExactly(7);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void linksMayLeadIntoATrustedFolder() throws IOException {
    Files.createSymbolicLink(folder.resolve("file"), outside.resolve("data"));
    ReadOptions other = ReadOptions.defaults().withTrustedFolder(folder.resolve("sub"));
    ReadOptions trusting =
        other
            .withTrustedFolder(Files.createSymbolicLink(dir.resolve("alias"), outside))
            .withTrustedFolder(folder)
            .withMaxExpandedBytes(0);
    ReadOptions mistyped = other.withTrustedFolder(dir.resolve("absent"));
    for (Path model : modelsNaming("file")) {
      try (Weights weights = Weights.open(model, trusting)) {
        assertThat(values(weights.load("w", k))).containsExactly(13);
      }
      assertRefused(model, () -> Weights.open(model, other), "model-private'", "withTrustedFolder");
      assertRefused(model, () -> Weights.open(model, mistyped), "trusted folder", "no such file");
    }
    for (Path model : modelsNaming("../model-private/data")) {
      assertRefused(model, () -> Weights.open(model, trusting), "one with '..'");
    }
  }
}
