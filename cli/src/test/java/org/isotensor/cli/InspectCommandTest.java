package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.Safetensors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectCommandTest {
  @TempDir Path dir;
  private Path file;

  @BeforeEach
  void save() throws IOException {
    file = dir.resolve("model.safetensors");
    try (Backend k = Backends.open("java")) {
      Safetensors.save(
          file,
          Map.of(
              "holes",
                  k.tensor(new float[] {1, Float.NaN, 3, Float.POSITIVE_INFINITY}, Shape.of(2, 2)),
              "long", k.range(0, 80_001, 1, DType.FLOAT32),
              "none", k.constant(0, Shape.of(0)),
              "a\tb\n\033[2J", k.constant(7, Shape.of(), DType.INT32)));
    }
  }

  @Test
  void statisticsCoverTheFiniteValues() {
    assertThat(Run.tool("inspect", file).exits(Main.OK).replaceAll(" +", " ").lines())
        .contains(
            "holes float32 [2, 2] 2 1 1 3 2",
            "long float32 [80001] 40000 23094 0 80000 0",
            "none float32 [0] - - - - 0",
            "a\\tb\\n\\u001b[2J int32 [] 7 0 7 7 0",
            "tensors: 4, values: 80006");
  }

  @Test
  void narrowTensorsHaveTheSameListingOnAnEngineThatLacksThem() throws IOException {
    try (Backend k = Backends.open("java")) {
      Tensor x = k.tensor(new float[] {-1.5f, 200.5f, Float.NaN}, Shape.of(3));
      Map<String, Tensor> floats = Map.of("h", x.cast(DType.FLOAT16), "b", x.cast(DType.BFLOAT16));
      Safetensors.save(file, floats);
      Safetensors.save(
          dir.resolve("bytes"),
          Map.of("i", x.cast(DType.INT8), "u", x.cast(DType.UINT8), "l", x.cast(DType.INT64)));
    }
    assertThat(Run.tool("inspect", file).exits(Main.OK).replaceAll(" +", " ").lines())
        .contains("h float16 [3] 99.5 101 -1.5 200.5 1", "b bfloat16 [3] 99.25 100.75 -1.5 200 1");
    assertThat(Run.tool("inspect", dir.resolve("bytes")).exits(Main.OK))
        .containsPattern("i +int8 .* -1 +127 +0")
        .containsPattern("u +uint8 .* 0 +200 +0")
        .containsPattern("l +int64 .* -1 +200 +0");

    Path extra = FaultyProviders.offer(FaultyProviders.Correct.class, dir);
    assertThat(
            Run.tool("inspect", "--tsv", file, "--classpath", extra, "--backend=extra")
                .exits(Main.OK))
        .isEqualTo(Run.tool("inspect", "--tsv", file).exits(Main.OK));
  }

  @Test
  void namesCannotAddRowsOrColumns() {
    assertThat(Run.tool("inspect", "--tsv", file).exits(Main.OK).lines())
        .hasSize(5)
        .allMatch(line -> line.split("\t", -1).length == 4 && !line.contains("\033"));
  }

  @Test
  void valuesGoThroughTheChosenEngine() throws IOException {
    Path extra = FaultyProviders.offer(FaultyProviders.OneBitOff.class, dir);
    try (Backend k = Backends.open("java")) {
      Safetensors.save(
          file, Map.of("x", k.constant(1, Shape.of(FaultyProviders.OneBitOff.INDEX + 1))));
    }

    assertThat(
            Run.tool("inspect", "--tsv", file, "--classpath", extra, "--backend=extra")
                .exits(Main.OK))
        .isNotEqualTo(Run.tool("inspect", "--tsv", file).exits(Main.OK));
  }

  @Test
  void aTerminalSeesProgressThatIsClearedAtTheEnd() {
    System.setProperty("isotensor.progress", "true");
    try {
      assertThat(Run.tool("inspect", file).err())
          .contains("tensor 4 of 4")
          .endsWith("\r\033[K")
          .doesNotContain("\n");
    } finally {
      System.clearProperty("isotensor.progress");
    }
  }

  @Test
  void aTruncatedFileIsRefused() throws IOException {
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 1000));

    Run.tool("inspect", "--tsv", file).isRefusedWith("model.safetensors", "truncated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--tsv", "--backend=java"})
  void warnsOfTensorsThatItCannotList(String option) {
    Path index = dir.resolve("index");
    Safetensors.saveIndex(index, Map.of("long", "model.safetensors"));

    Run run = Run.tool("inspect", option, index);
    assertThat(run.status()).isEqualTo(Main.OK);
    assertThat(run.out()).contains("long").doesNotContain("holes");
    assertThat(run.err())
        .hasLineCount(1)
        .startsWith("isotensor: omitted '")
        .contains("'holes'", "'none'", "'a\\tb\\n\\u001b[2J'", "the index does not list it");
  }

  @Test
  void warnsOfAGraphThatIsNotFrozen() throws IOException {
    Files.writeString(file, "node { name: 'w' op: 'VariableV2' }");

    assertThat(Run.tool("inspect", file).err()).contains("omitted 'w'", "freeze the graph");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges")
  void followsLinksIntoATrustedFolder() throws IOException {
    Path folder = Files.createDirectory(dir.resolve("linked"));
    Files.createSymbolicLink(folder.resolve("shard"), file);
    Path index =
        Files.writeString(folder.resolve("index"), "{\"weight_map\":{\"long\":\"shard\"}}");

    Run.tool("inspect", index).isRefusedWith("leads outside");
    assertThat(Run.tool("inspect", index, "--trusted-folder", dir).out()).contains("[80001]");
  }
}
