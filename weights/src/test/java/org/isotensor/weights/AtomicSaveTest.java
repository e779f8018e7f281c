package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.AtomicFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AtomicSaveTest extends WeightsTestBase {
  /** Writes half of a file, says so, and waits to be killed. */
  static final class StalledSave {
    public static void main(String[] arguments) throws IOException {
      AtomicFile.write(
          Path.of(arguments[0]),
          sink -> {
            sink.accept(ByteBuffer.allocate(1 << 20));
            System.out.println("writing");
            throw new IOException("the test ended: " + System.in.read());
          });
    }

    private StalledSave() {}
  }

  private Path save(double value) {
    Path file = dir.resolve("model");
    try (Tensor tensor = k.constant(value, Shape.of(2))) {
      Safetensors.save(file, Map.of("w", tensor));
    }
    return file;
  }

  @Test
  void aFailingWriteLeavesThePreviousFileAndNothingElse() throws IOException {
    Path file = save(1);
    assertRefused(
        file,
        () ->
            Saving.save(
                file,
                () ->
                    sink -> {
                      sink.accept(ByteBuffer.allocate(100));
                      throw new IOException("No space left on device");
                    }),
        "cannot save: No space left on device");
    Tensor closed = k.constant(2, Shape.of(2));
    closed.close();
    assertThatIllegalStateException().isThrownBy(() -> Npy.save(file, closed));

    assertThat(values(file, "w")).containsExactly(1, 1);
    assertThat(fileNames()).containsExactly("model");
  }

  @Test
  void aKilledSaveLeavesThePreviousFileAndTheNextTidiesUp() throws Exception {
    Path file = save(1);
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StalledSave.class.getName(),
                file.toString())
            .start();
    try (BufferedReader output = child.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("writing");
      assertThat(values(file, "w")).containsExactly(1, 1);
      save(2);
    } finally {
      // Through the handle, which leaves the child's input open.
      child.toHandle().destroyForcibly();
      child.waitFor();
    }
    assertThat(values(file, "w")).containsExactly(2, 2);
    assertThat(fileNames()).as("a live save's file is left alone").hasSize(2);
    save(3);
    assertThat(fileNames()).containsExactly("model");
  }

  @Test
  void theNextSaveDeletesWhatOneKilledBeforeItsFirstByteLeft() throws IOException {
    List<String> temporary = new ArrayList<>();
    AtomicFile.write(dir.resolve("model"), sink -> temporary.addAll(fileNames()));
    assertThat(temporary).hasSize(1);
    assertThat(file(temporary.get(0), "").toFile().setReadOnly()).isTrue();

    save(1);
    assertThat(fileNames()).containsExactly("model");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void writesBehindLinksThatLeadToNoFile() throws IOException {
    Path runs = Files.createDirectory(dir.resolve("runs"));
    Path first = Files.createSymbolicLink(dir.resolve("model"), Path.of("runs/latest"));
    Path second = Files.createSymbolicLink(runs.resolve("latest"), Path.of("step-1"));

    save(1);
    assertThat(List.of(first, second)).allMatch(Files::isSymbolicLink);
    assertThat(values(runs.resolve("step-1"), "w")).containsExactly(1, 1);
  }

  @ParameterizedTest
  @CsvSource({"absent/model, no such file or folder", "link, form a loop"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void keepsALinkBehindWhichNothingCanBeWritten(String target, String cause) throws IOException {
    Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of(target));
    assertRefused(link, () -> Safetensors.save(link, Map.of()), "cannot save", cause);
    assertThat(link).isSymbolicLink();
    assertThat(fileNames()).containsExactly("link");
  }

  @Test
  void concurrentSavesLeaveOneWholeFile() throws IOException {
    IntStream.range(0, 20).parallel().forEach(this::save);
    double[] values = values(dir.resolve("model"), "w");
    assertThat(values).containsExactly(values[0], values[0]);
    assertThat(fileNames()).containsExactly("model");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "POSIX links and permissions")
  void keepsPermissionsLinksAndOpenReaders() throws IOException {
    Path target = Files.move(save(1), dir.resolve("target"));
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(dir.resolve("model"), target);
    try (Weights before = Weights.open(link)) {
      save(2);
      assertThat(values(before.load("w", k))).containsExactly(1, 1);
    }
    assertThat(link).isSymbolicLink();
    assertThat(values(target, "w")).containsExactly(2, 2);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rw-------");
  }

  @Test
  void namesAnUnfitTarget() {
    Path orphan = dir.resolve("absent/model");
    assertRefused(
        orphan, () -> Safetensors.save(orphan, Map.of()), "cannot save: no such file or folder");
    assertRefused(dir, () -> Safetensors.save(dir, Map.of()), "directory");
  }
}
