package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a file's bytes, it reads or gives a one-line {@link WeightsException}. */
class MutationTest extends WeightsTestBase {
  private static final int ROUNDS = Integer.getInteger("mutations", 250);
  private static final ReadOptions SMALL = ReadOptions.defaults().withMaxExpandedBytes(1 << 16);

  private int refusals;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tf_const_forms.pb",
        "tf1_frozen_convnet.pb",
        "tf_ranges.pb",
        "tf_ranges.pbtxt",
        "onnx_raw_data.onnx",
        "onnx_typed_fields.onnx",
        "onnx_constants.onnx",
        "onnx_external.onnx",
        "onnx_ranges.onnx",
        "onnx_small_types.onnx",
        "dtypes.safetensors",
        "fortran_3d.npy",
        "v3_i32.npy",
        "stored.npz",
        "deflated.npz"
      })
  void modelFiles(String name) throws IOException {
    Files.copy(made("onnx_external.onnx.data"), dir.resolve("onnx_external.onnx.data"));
    mutateAndRead(Files.readAllBytes(made(name)), this::readEverything);
  }

  @Test
  void shardIndex() throws IOException {
    Files.copy(made("dtypes.safetensors"), dir.resolve("shard"));
    Safetensors.saveIndex(
        dir.resolve("index"), new TreeMap<>(Map.of("f16", "shard", "bool", "shard")));
    mutateAndRead(Files.readAllBytes(dir.resolve("index")), this::readEverything);
  }

  @ParameterizedTest
  @ValueSource(strings = {"checkpoint-v1.safetensors", "checkpoint-v1-crc32.safetensors"})
  void checkpoint(String name) throws IOException {
    RestoreOptions create = RestoreOptions.defaults().withExtra(RestoreOptions.Policy.CREATE);
    mutateAndRead(
        Files.readAllBytes(FIXTURES.resolve(name)),
        file -> {
          try (VariableStore store = VariableStore.deferred(k, Seed.of(0))) {
            Checkpoints.restore(store, file, create);
          }
        });
  }

  private void mutateAndRead(byte[] original, Consumer<Path> reader) throws IOException {
    long openBefore = openFiles();
    for (int seed = 0; seed < ROUNDS; seed++) {
      Path file = file("mutant", mutate(original, new SplittableRandom(seed)));
      try {
        attempt(() -> reader.accept(file));
      } catch (RuntimeException | Error e) {
        throw new AssertionError("seed " + seed, e);
      }
      Files.delete(file);
    }
    assertThat(refusals).isGreaterThan(ROUNDS / 10);
    assertThat(openFiles()).as("open files").isLessThan(openBefore + 10);
  }

  private void readEverything(Path file) {
    try (Weights weights = Weights.open(file, SMALL)) {
      for (WeightsEntry entry : weights.entries()) {
        attempt(
            entry.isString()
                ? () -> weights.strings(entry.name())
                : () -> weights.load(entry.name(), k).close());
      }
      weights
          .graph()
          .ifPresent(
              graph ->
                  graph.nodes().stream()
                      .filter(node -> node.op().matches("Range|Identity"))
                      .flatMap(node -> node.outputs().stream())
                      .forEach(value -> attempt(() -> graph.evaluate(value, k).close())));
    }
  }

  private void attempt(Runnable action) {
    try {
      action.run();
    } catch (WeightsException e) {
      refusals++;
      assertThat(e.getMessage())
          .startsWith(dir.toString())
          .hasLineCount(1)
          .doesNotContain("Exception");
      assertThat(e.getCause() == null ? null : e.getCause().getCause())
          .matches(cause -> !(cause instanceof Error));
    }
  }

  private static byte[] mutate(byte[] original, SplittableRandom random) {
    ByteString bytes = ByteString.copyFrom(original);
    for (int edits = random.nextInt(1, 4); edits > 0 && !bytes.isEmpty(); edits--) {
      int at = random.nextInt(bytes.size());
      int end = Math.min(bytes.size(), at + random.nextInt(1, 9));
      bytes =
          switch (random.nextInt(8)) {
            case 0 -> bytes.substring(0, at);
            case 1 -> splice(bytes, at, end, new byte[0]);
            case 2 -> splice(bytes, at, at, bytes.substring(at, end).toByteArray());
            case 3 -> splice(bytes, at, end, "\u00ff".repeat(end - at).getBytes(ISO_8859_1));
            case 4 -> splice(bytes, at, at + 1, new byte[] {(byte) random.nextInt('0', '9' + 1)});
            case 5 -> splice(bytes, at, at + 1, new byte[] {(byte) random.nextInt(256)});
            default ->
                splice(
                    bytes,
                    at,
                    at + 1,
                    new byte[] {(byte) (bytes.byteAt(at) ^ (1 << random.nextInt(8)))});
          };
    }
    return bytes.toByteArray();
  }

  private static ByteString splice(ByteString bytes, int from, int to, byte[] replacement) {
    return bytes
        .substring(0, from)
        .concat(ByteString.copyFrom(replacement))
        .concat(bytes.substring(to));
  }

  /** Counts where the system says, and gives 0 elsewhere. */
  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }
}
