package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import org.junit.jupiter.params.provider.CsvSource;

/** The links that huggingface_hub makes: from a snapshot to a blob, and on to a shared blob. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
class HubCacheTest extends WeightsTestBase {
  private static final byte[] DATA =
      Samples.safetensors(
          String.format("%-56s", "{'w':{'dtype':'F32','shape':[],'data_offsets':[0,4]}}"),
          Samples.floats(7));

  private Path marker;
  private Path blobs;
  private Path snapshot;
  private int stored;

  @BeforeEach
  void createCache() throws IOException {
    Files.createDirectories(dir.resolve("hub/blobs"));
    marker = file("hub/blobs/.huggingface-shared-blobs", "1\n");
    blobs = Files.createDirectories(dir.resolve("hub/models--a--b/blobs"));
    snapshot = Files.createDirectories(blobs.resolveSibling("snapshots/rev/variant"));
  }

  private Path store(String name, byte[] content, boolean shared) throws IOException {
    String prefix = "a" + stored++;
    String hash = prefix.repeat(32);
    Path blob = blobs.resolve(hash);
    if (shared) {
      Files.createDirectory(marker.resolveSibling(prefix));
      Files.createSymbolicLink(blob, Path.of("../../blobs", prefix, hash));
    }
    Files.write(blob, content);
    return Files.createSymbolicLink(snapshot.resolve(name), Path.of("../../../blobs", hash));
  }

  private List<Path> models(boolean shared) throws IOException {
    return List.of(
        store("index", "{\"weight_map\": {\"w\": \"data\"}}".getBytes(UTF_8), shared),
        store(
            "onnx",
            Samples.onnx(
                "initializer { name: 'w' data_type: 1 data_location: 1 external_data { key: 'offset' value: '64' } external_data { key: 'location' value: 'data' } }"),
            shared));
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void eachFileMayBeInEitherFolderOfBlobs(boolean modelShared, boolean dataShared)
      throws IOException {
    store("data", DATA, dataShared);
    for (Path model : models(modelShared)) {
      Path shortcut = Files.createSymbolicLink(dir.resolve(model.getFileName()), model);
      assertThat(values(model, "w")).containsExactly(7);
      assertThat(values(shortcut, "w")).containsExactly(7);
    }
  }

  @Test
  void aFolderWithoutTheMarkerIsOutside() throws IOException {
    store("data", DATA, true);
    Files.delete(marker);
    models(false).forEach(model -> assertRefused(model, "link that leads outside"));
  }

  @ParameterizedTest
  @CsvSource({"hub/token", "hub/models--c--d/blobs/data", "other-hub/blobs/a0/data"})
  void aSharedBlobCannotLeadFurther(String location) throws IOException {
    Path shared = store("data", DATA, true).toRealPath();
    Files.createDirectories(dir.resolve(location).getParent());
    Files.createDirectories(dir.resolve("other-hub/blobs"));
    Files.copy(marker, dir.resolve("other-hub/blobs").resolve(marker.getFileName()));
    Files.createSymbolicLink(shared, Files.move(shared, dir.resolve(location)));
    models(true).forEach(model -> assertRefused(model, "link that leads outside"));
  }
}
