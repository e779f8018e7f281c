package org.isotensor.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Tensor;
import org.isotensor.weights.Graph;
import org.isotensor.weights.Weights;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds what each engine loads to the answers of TensorFlow, ONNX, safetensors and NumPy. */
class WeightsOnEveryEngineTest {
  /** Other projects' files are not ours to commit, so they may be absent. */
  private static final Map<String, Path> COLLECTIONS =
      Map.of(
          "made", Path.of("../weights/src/test/resources/fixtures"),
          "public", Path.of("../../shared/weights"));

  private static final List<String> NOT_FROZEN =
      List.of("regression_model.pb", "lenet_batch_2.pbtxt");

  private record Row(String file, String tensor, String dtype, String shape, String sha256) {
    static Row parse(String line) {
      String[] cells = line.split("\t", -1);
      return new Row(cells[0], cells[1], cells[2], cells[3], cells[4]);
    }

    String tsv() {
      return String.join("\t", tensor, dtype, shape, sha256);
    }
  }

  static Stream<Arguments> enginesAndCollections() {
    return Engines.each().stream()
        .flatMap(
            engine ->
                COLLECTIONS.keySet().stream().sorted().map(name -> Arguments.of(engine, name)));
  }

  @ParameterizedTest
  @MethodSource("enginesAndCollections")
  void inspectGivesEveryStoredTensor(String engine, String collection) throws IOException {
    table(collection, "expected.tsv")
        .forEach(
            (file, rows) -> {
              Run run = Run.tool("inspect", "--tsv", "--backend", engine, file);
              assertThat(run.status()).as(run.err()).isEqualTo(Main.OK);
              assertThat(run.err().strip())
                  .as("%s", file)
                  .matches(
                      NOT_FROZEN.contains(file.getFileName().toString())
                          ? "isotensor: omitted .* freeze the graph .*"
                          : "");
              String out = run.out();
              assertThat(out).startsWith("tensor\tdtype\tshape\tsha256");
              assertThat(out.lines().skip(1))
                  .as("%s", file)
                  .containsExactlyInAnyOrderElementsOf(rows.stream().map(Row::tsv).toList());
            });
  }

  @ParameterizedTest
  @MethodSource("enginesAndCollections")
  void identityAndRangeNodesEvaluate(String engine, String collection) throws IOException {
    Map<Path, List<Row>> table = table(collection, "derived.tsv");
    try (Backend k = Backends.open(engine)) {
      table.forEach(
          (file, rows) -> {
            try (Weights weights = Weights.open(file)) {
              rows.forEach(row -> assertThat(derive(weights, row, k)).isEqualTo(row));
            }
          });
      assertThat(k.liveTensors()).isZero();
    }
  }

  private static Row derive(Weights weights, Row row, Backend k) {
    Graph graph = weights.graph().orElseThrow();
    String name = row.tensor();
    if (!graph.isConstant(name)) {
      return new Row(row.file(), name, "not-constant", "", "-");
    }
    if (row.dtype().equals("string")) {
      return new Row(
          row.file(), name, "string", Integer.toString(weights.strings(name).size()), "-");
    }
    try (Tensor tensor = graph.evaluate(name, k)) {
      String shape = Text.dims(tensor.shape().toLongArray());
      return new Row(
          row.file(), name, tensor.dtype().toString(), shape, Summary.of(tensor).sha256());
    }
  }

  private static Map<Path, List<Row>> table(String collection, String name) throws IOException {
    Path root = COLLECTIONS.get(collection);
    assumeTrue(collection.equals("made") || Files.isDirectory(root), root + " is absent");
    Map<Path, List<Row>> rows =
        Files.readAllLines(root.resolve(name)).stream()
            .filter(line -> line.startsWith(collection + "/"))
            .map(Row::parse)
            .collect(groupingBy(row -> root.resolve(row.file())));
    assertThat(rows).isNotEmpty();
    return rows;
  }
}
