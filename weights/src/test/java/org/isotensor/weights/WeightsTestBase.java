package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An open backend that each test must leave empty, and a folder for the files it makes. */
abstract class WeightsTestBase {
  static final Path FIXTURES = Path.of("src/test/resources/fixtures");

  final Backend k = Backends.open("java");
  @TempDir Path dir;

  @AfterEach
  void nothingIsLeaked() {
    try (Backend backend = k) {
      closeOwned();
      assertThat(backend.liveTensors()).as("live tensors").isZero();
      assertThat(backend.liveBytes()).as("live bytes").isZero();
    }
  }

  /** Closes what the test class holds for all its tests. */
  void closeOwned() {}

  static Path made(String name) {
    return FIXTURES.resolve("made").resolve(name);
  }

  Path file(String name, byte[] content) throws IOException {
    return Files.write(dir.resolve(name), content);
  }

  Path file(String name, String content) throws IOException {
    return Files.writeString(dir.resolve(name), content);
  }

  List<String> fileNames() throws IOException {
    try (Stream<Path> files = Files.list(dir)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** Loads one tensor and returns its values. */
  double[] values(Path file, String name) {
    try (Weights weights = Weights.open(file)) {
      return values(weights.load(name, k));
    }
  }

  /** Returns a tensor's values, and closes it. */
  static double[] values(Tensor tensor) {
    try (tensor) {
      return tensor.dtype() == DType.INT64
          ? LongStream.of(tensor.toLongArray()).asDoubleStream().toArray()
          : tensor.toDoubleArray();
    }
  }

  static void assertRefused(Path file, String... causes) {
    assertRefused(file, () -> Weights.open(file).close(), causes);
  }

  static void assertRefused(Path file, Runnable action, String... causes) {
    assertThatThrownBy(action::run)
        .isInstanceOf(WeightsException.class)
        .hasMessageStartingWith(file + ": ")
        .satisfies(
            e -> {
              assertThat(e.getMessage()).hasLineCount(1);
              assertThat(e.getMessage().substring(file.toString().length())).contains(causes);
            });
  }

  void assertLoadRefused(Path file, String name, String... causes) {
    try (Weights weights = Weights.open(file)) {
      assertRefused(file, () -> weights.load(name, k), causes);
    }
  }
}
