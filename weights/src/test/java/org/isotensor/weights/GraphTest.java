package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest extends WeightsTestBase {
  private Path tensorFlowRange(String type) throws IOException {
    return file(
        "range.pbtxt",
        Stream.of("a", "b", "c")
                .map(name -> Samples.node(name, "Placeholder", ""))
                .collect(Collectors.joining())
            + Samples.node("read", "Identity", "input: 'b'")
            + Samples.node(
                "r",
                "Range",
                "input: ['a:0', 'read', 'c'] attr { key: 'Tidx' value { type: " + type + " } }"));
  }

  private Path onnxRange() throws IOException {
    return file(
        "range.onnx", Samples.onnx("node { op_type: 'Range' input: ['a', 'b', 'c'] output: 'r' }"));
  }

  private Tensor range(Path file, Number start, Number limit, Number delta) {
    try (Weights weights = Weights.open(file)) {
      return weights
          .graph()
          .orElseThrow()
          .evaluate("r", k, Map.of("a", start, "b:0", limit, "c", delta));
    }
  }

  @Test
  void eachFormatCountsAFloatRangeByItsOwnRule() throws IOException {
    assertThat(values(range(tensorFlowRange("DT_FLOAT"), 0f, 0.3f, 0.1f)))
        .containsExactly(0, 0.1f, 0.2f);
    assertThat(values(range(onnxRange(), 0f, 0.3f, 0.1f))).containsExactly(0, 0.1f, 0.2f, 0.3f);
  }

  @Test
  void integerRangesDoNotOverflow() throws IOException {
    assertThat(values(range(tensorFlowRange("DT_INT32"), 1136033460, -2110457150, -1849827689)))
        .containsExactly(1136033460, -713794229);
    try (Tensor wide = range(onnxRange(), Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE)) {
      assertThat(wide.toLongArray()).containsExactly(Long.MIN_VALUE, -1, Long.MAX_VALUE - 1);
    }
  }

  @Test
  void aStepAwayFromTheLimitIsEmptyOnlyInOnnx() throws IOException {
    assertThat(values(range(onnxRange(), 0, 5, -1))).isEmpty();
    Path file = tensorFlowRange("DT_INT32");
    assertRefused(file, () -> range(file, 0, 5, -1), "node 'r' (Range)", "away from the limit");
  }

  @Test
  void refusesRangesThatCannotBeComputed() throws IOException {
    Path ints = tensorFlowRange("DT_INT32");
    assertRefused(ints, () -> range(ints, 0, 5, 0), "delta is 0");
    assertRefused(ints, () -> range(ints, 0, 2.5, 1), "2.5 is not a value of int32");
    assertRefused(ints, () -> range(ints, 0, 1L << 31, 1), "2147483648 is not a value of int32");
    assertRefused(ints, () -> range(ints, 0, 2_000_000_000, 1), "would expand");
    Path any = onnxRange();
    assertRefused(any, () -> range(any, 0, Double.NaN, 1), "NaN");
    assertRefused(any, () -> range(any, 0, 1e300, 1), "number of elements");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tf_ranges.pb", "onnx_ranges.onnx"})
  void theCallerSuppliesOnlyWhatIsNotConstant(String name) {
    try (Weights weights = Weights.open(made(name))) {
      Graph graph = weights.graph().orElseThrow();
      List<String> inputs = graph.node("dynamic").inputs();
      int start = (int) values(weights.load(inputs.get(0), k))[0];
      int delta = (int) values(weights.load(inputs.get(2), k))[0];
      try (Tensor range = graph.evaluate("dynamic", k, Map.of(inputs.get(1), start + 2L * delta))) {
        assertThat(range.toIntArray()).containsExactly(start, start + delta);
      }
    }
  }

  @Test
  void looksThroughIdentityNodesAndPorts() throws IOException {
    Path file =
        file(
            "graph",
            Samples.constant("a", "dtype: DT_INT32 int_val: 1")
                + Samples.constant("b", "dtype: DT_INT32 int_val: 2")
                + Samples.node("both", "IdentityN", "input: ['a', 'b:0']")
                + Samples.node("read", "Identity", "input: ['both:1', '^a']")
                + Samples.node("sum", "Add", "input: ['a', 'b']")
                + Samples.node("loop", "Identity", "input: 'loop:0'"));
    try (Weights weights = Weights.open(file)) {
      Graph graph = weights.graph().orElseThrow();
      assertThat(graph.origin("both")).isEqualTo("a");
      assertThat(weights.entry("read:0").name()).isEqualTo("b");
      assertThat(graph.node("read").inputs()).containsExactly("both:1");
      assertThat(graph.producer("both:1")).contains(graph.node("both"));
      assertThat(weights.find("a:1")).isEmpty();
      assertRefused(
          file, () -> graph.evaluate("sum", k), "node 'sum' (Add), expected a constant or a Range");
      assertRefused(file, () -> graph.node("absent"), "no node is named 'absent'");
      assertRefused(file, () -> weights.load("loop", k), "cycle");
    }
  }

  @Test
  void anOnnxNameMayEndInAPort() throws IOException {
    Path file =
        file(
            "model",
            Samples.onnx(
                "initializer { name: 'w:0' data_type: 7 int64_data: 1 } initializer { name: 'w' data_type: 7 int64_data: 2 } node { op_type: 'Identity' input: 'w:0' output: 'read' }"));
    assertThat(values(file, "read")).containsExactly(1);
    assertThat(values(file, "w")).containsExactly(2);
  }

  @Test
  void readsTheRarerGraphDefAttributes() throws IOException {
    Path file =
        file(
            "graph",
            Samples.node(
                "n",
                "Op",
                """
        attr { key: 'i' value { i: -9007199254740993 } }
        attr { key: 'ref' value { type: DT_HALF_REF } }
        attr { key: 'fs' value { list { f: [0.5, 2] } } }
        attr { key: 'bs' value { list { b: [true, false] } } }
        attr { key: 'ss' value { list { shape { unknown_rank: true } shape { dim { size: -1 } } } } }
        """));
    try (Weights weights = Weights.open(file)) {
      Node node = weights.graph().orElseThrow().node("n");
      assertThat(node.getInt("i")).isEqualTo(-9007199254740993L);
      assertThat(node.getType("ref")).isEqualTo("float16");
      assertThat(node.getFloats("fs")).containsExactly(0.5f, 2f);
      assertThat(node.getBools("bs")).containsExactly(true, false);
      assertThat(node.getShapes("ss")).containsExactly(Optional.empty(), Optional.of(List.of(-1L)));
      assertRefused(
          file,
          () -> node.getString("i"),
          "node 'n' (Op): attribute 'i' is of kind int, expected string");
      assertRefused(
          file,
          () -> node.getInts("strides"),
          "node 'n' (Op): attribute 'strides' is absent",
          "'bs', 'fs'");
    }
  }

  @Test
  void readsOnnxAttributes() throws IOException {
    Path file =
        file(
            "model",
            Samples.onnx(
                """
        node { op_type: 'Op' domain: 'com.example' output: 'y'
          attribute { name: 'alpha' type: 1 f: 0.5 }
          attribute { name: 'zero' type: 2 }
          attribute { name: 'to' type: 2 i: 16 }
          attribute { name: 'pad' type: 3 s: 'SAME_UPPER' }
          attribute { name: 'untyped' ints: [2, 3] }
          attribute { name: 'names' type: 8 strings: 'a' }
          attribute { name: 'body' type: 5 } }
        """));
    try (Weights weights = Weights.open(file)) {
      Node node = weights.graph().orElseThrow().node("y");
      assertThat(node.op()).isEqualTo("com.example.Op");
      assertThat(node.getFloat("alpha")).isEqualTo(0.5f);
      assertThat(node.getBool("zero")).isFalse();
      assertThat(node.getType("to")).isEqualTo("bfloat16");
      assertThat(node.getString("pad")).isEqualTo("SAME_UPPER");
      assertThat(node.getShape("untyped")).contains(List.of(2L, 3L));
      assertThat(node.getStrings("names")).containsExactly("a");
      assertThat(node.kind("body")).isEqualTo("graph");
      assertRefused(file, () -> node.getBool("to"), "'to' is 16, expected 0 or 1");
    }
  }
}
