package org.isotensor.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.Json;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each row of the tables of answers from TensorFlow, ONNX, safetensors and NumPy. */
class TablesTest extends WeightsTestBase {
  /** Files written by others, which the repository cannot carry. */
  private static final Path SHARED = Path.of("../../shared/weights");

  private static final Map<String, String> TYPES =
      Map.of(
          "DT_FLOAT", "float32", "DT_DOUBLE", "float64", "DT_INT32", "int32", "DT_INT64", "int64");

  @TestFactory
  Stream<DynamicTest> madeTensors() throws IOException {
    return perFile(FIXTURES, "expected.tsv", "made/", this::checkStored);
  }

  @TestFactory
  Stream<DynamicTest> publicTensors() throws IOException {
    return perFile(shared(), "expected.tsv", "public/", this::checkStored);
  }

  @TestFactory
  Stream<DynamicTest> madeDerivedValues() throws IOException {
    return perFile(FIXTURES, "derived.tsv", "made/", this::checkDerived);
  }

  @TestFactory
  Stream<DynamicTest> publicDerivedValues() throws IOException {
    return perFile(shared(), "derived.tsv", "public/", this::checkDerived);
  }

  @TestFactory
  Stream<DynamicTest> attributesOfBinaryAndTextGraphs() throws IOException {
    return perFile(
        FIXTURES,
        "attributes.tsv",
        "made/",
        (file, rows) -> {
          checkAttributes(file, rows);
          checkAttributes(Path.of(file + "txt"), rows);
        });
  }

  @TestFactory
  Stream<DynamicTest> refusedFiles() throws IOException {
    Map<String, String> causes =
        Map.of(
            "frozen_graph.pb",
            "truncated",
            "model.onnx",
            "Git LFS pointer",
            "weights.safetensors",
            "HTML",
            "labels.npy",
            "Python pickle",
            "saved_model.pb",
            "a TensorFlow SavedModel, not a GraphDef");
    return perFile(
        shared(),
        "refused.tsv",
        "refused/",
        (file, rows) -> {
          String cause = causes.get(file.getFileName().toString());
          assertThat(rows.get(0)[1]).contains(cause);
          assertRefused(file, cause);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void textGraphWithByteOrderMarkReadsTheSame(String charset) throws IOException {
    String name = "made/tf_const_forms_crlf.pbtxt";
    String text = "\ufeff" + Files.readString(FIXTURES.resolve(name));
    assertThat(text).contains("\r\n");
    checkStored(
        file("graph", text.getBytes(Charset.forName(charset))),
        rows(FIXTURES, "expected.tsv", name).get(name));
  }

  private void checkStored(Path file, List<String[]> rows) {
    checkStored(file, rows, /* narrow= */ false);
    checkStored(file, rows, /* narrow= */ true);
  }

  private void checkStored(Path file, List<String[]> rows, boolean narrow) {
    try (Weights weights = Weights.open(file, ReadOptions.defaults().withNarrowDTypes(narrow))) {
      assertThat(weights.entries())
          .extracting(WeightsEntry::name)
          .containsExactlyInAnyOrderElementsOf(rows.stream().map(row -> row[1]).toList());
      for (String[] row : rows) {
        WeightsEntry entry = weights.entry(row[1]);
        assertThat(entry.storedType()).as(row[1]).isEqualTo(row[2]);
        assertThat(dims(entry.shape())).as(row[1]).isEqualTo(row[3]);
        if (entry.isString()) {
          checkStrings(weights, row);
        } else {
          DType dtype = entry.dtype().orElseThrow();
          assertThat(NarrowSamples.DTYPES.contains(dtype))
              .as(row[1])
              .isEqualTo(narrow && row[2].matches("b?float16|u?int8"));
          checkNumbers(weights.load(row[1], k), dtype.toString(), row);
        }
      }
    }
  }

  private void checkDerived(Path file, List<String[]> rows) {
    try (Weights weights = Weights.open(file)) {
      Graph graph = weights.graph().orElseThrow();
      for (String[] row : rows) {
        assertThat(graph.node(row[1]).op()).isEqualTo(row[6]);
        assertThat(graph.isConstant(row[1])).as(row[1]).isEqualTo(!row[2].equals("not-constant"));
        switch (row[2]) {
          case "not-constant" ->
              assertRefused(file, () -> graph.evaluate(row[1], k), "is not a constant");
          case "string" -> checkStrings(weights, row);
          default -> checkNumbers(graph.evaluate(row[1] + ":0", k), row[2], row);
        }
      }
    }
  }

  private static void checkAttributes(Path file, List<String[]> rows) {
    try (Weights weights = Weights.open(file)) {
      Graph graph = weights.graph().orElseThrow();
      assertThat(
              graph.nodes().stream()
                  .filter(node -> !node.op().equals("Const"))
                  .mapToInt(node -> node.attributes().size())
                  .sum())
          .isEqualTo(rows.size());
      for (String[] row : rows) {
        Node node = graph.node(row[1]);
        String key = row[3];
        assertThat(List.of(node.op(), node.kind(key))).containsExactly(row[2], row[4]);
        Object value =
            switch (row[4]) {
              case "string" -> node.getString(key);
              case "int" -> node.getInt(key);
              case "float" -> (double) node.getFloat(key);
              case "bool" -> node.getBool(key);
              case "type" -> node.getType(key);
              case "shape" -> node.getShape(key).orElse(null);
              case "list(string)" -> node.getStrings(key);
              case "list(type)" -> node.getTypes(key);
              default -> node.getInts(key);
            };
        String expected =
            Pattern.compile("DT_\\w+")
                .matcher(row[5].replace("\"", ""))
                .replaceAll(type -> TYPES.get(type.group()));
        assertThat(String.valueOf(value)).as(row[1] + " " + key).isEqualTo(expected);
      }
    }
  }

  private static void checkStrings(Weights weights, String[] row) {
    List<String> strings = weights.strings(row[1]);
    assertThat(strings).hasSize((int) weights.entry(row[1]).shape().size());
    try {
      assertThat(strings.stream().limit(4).toList())
          .isEqualTo(
              Json.read(
                  "row",
                  "[" + row[5] + "]",
                  json -> Json.array(json, "first", JsonParser::getText)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void checkNumbers(Tensor tensor, String dtype, String[] row) {
    try (tensor) {
      assertThat(tensor.dtype()).as(row[1]).hasToString(dtype);
      assertThat(dims(tensor.shape())).as(row[1]).isEqualTo(row[3]);
      long[] bits =
          tensor.dtype().isFloat()
              ? Arrays.stream(tensor.toDoubleArray()).mapToLong(Double::doubleToLongBits).toArray()
              : tensor.toLongArray();
      ByteBuffer bytes = ByteBuffer.allocate(8 * bits.length);
      bytes.order(LITTLE_ENDIAN).asLongBuffer().put(bits);
      assertThat(
              HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array())))
          .as(row[1])
          .isEqualTo(row[4]);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private static String dims(Shape shape) {
    return shape.toString().replaceAll("[\\[\\] ]", "");
  }

  private static Path shared() {
    assumeTrue(Files.isDirectory(SHARED), "no folder of public models at " + SHARED);
    return SHARED;
  }

  private static Stream<DynamicTest> perFile(
      Path root, String table, String prefix, BiConsumer<Path, List<String[]>> check)
      throws IOException {
    return rows(root, table, prefix).entrySet().stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getKey(),
                    () -> check.accept(root.resolve(file.getKey()), file.getValue())));
  }

  private static Map<String, List<String[]>> rows(Path root, String table, String prefix)
      throws IOException {
    Map<String, List<String[]>> rows =
        Files.readAllLines(root.resolve(table)).stream()
            .filter(line -> line.startsWith(prefix))
            .map(line -> line.split("\t", -1))
            .collect(Collectors.groupingBy(row -> row[0], TreeMap::new, Collectors.toList()));
    assertThat(rows).isNotEmpty();
    return rows;
  }
}
