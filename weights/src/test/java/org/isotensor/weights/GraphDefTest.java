package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import com.google.protobuf.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.logging.Handler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.isotensor.weights.internal.proto.Tf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphDefTest extends WeightsTestBase {
  private static String shape(long... dims) {
    return LongStream.of(dims)
        .mapToObj(dim -> "dim { size: " + dim + " }")
        .collect(Collectors.joining(" ", " tensor_shape { ", " } "));
  }

  private Path constant(String tensor) throws IOException {
    return file("graph", Samples.constant("c", tensor));
  }

  @Test
  void theLastValueFillsTheShape() throws IOException {
    assertThat(values(constant("dtype: DT_FLOAT" + shape(100, 28) + "float_val: 1.5"), "c"))
        .hasSize(2800)
        .containsOnly(1.5);
    assertThat(values(constant("dtype: DT_INT32" + shape(10) + "int_val: [0, 1, 2, 3, 4]"), "c"))
        .containsExactly(0, 1, 2, 3, 4, 4, 4, 4, 4, 4);
    assertThat(values(constant("dtype: DT_INT32" + shape(10)), "c")).isEqualTo(new double[10]);
  }

  @Test
  void halfValuesAreBits() throws IOException {
    assertThat(values(constant("dtype: DT_HALF" + shape(2) + "half_val: [18688, 19712]"), "c"))
        .containsExactly(10, 20);
  }

  @Test
  void unsignedAndQuantizedValuesWidenExactly() throws IOException {
    assertThat(values(constant("dtype: DT_UINT32 uint32_val: 4294967295"), "c"))
        .containsExactly(4294967295.0);
    assertThat(values(constant("dtype: DT_QUINT8 int_val: 255"), "c")).containsExactly(255);
    assertLoadRefused(
        constant("dtype: DT_UINT64 uint64_val: 9223372036854775808"),
        "c",
        "9223372036854775808 is above 2^63 - 1");
    assertLoadRefused(constant("dtype: DT_INT8 int_val: 300"), "c", "300, which does not fit int8");
  }

  @Test
  void refusesValuesThatDisagreeWithTheShapeOrType() throws IOException {
    assertRefused(
        constant("dtype: DT_INT32" + shape(1) + "int_val: [1, 2]"), "tensor 'c'", "2 values");
    assertRefused(
        constant("dtype: DT_INT32" + shape(2) + "tensor_content: 'abcd'"), "needs 8 bytes");
    assertRefused(constant("dtype: DT_FLOAT int_val: 7"), "field of another type");
    assertRefused(constant("dtype: DT_FLOAT" + shape(-1)), "-1");
    assertRefused(constant("dtype: DT_FLOAT" + shape(1L << 40, 1L << 40)), "overflows");
    assertRefused(file("graph", Samples.node("c", "Const", "")), "no 'value'");
  }

  @Test
  void aTinyFileCannotDemandAHugeTensor() throws IOException {
    assertLoadRefused(
        constant("dtype: DT_FLOAT" + shape(40_000, 40_000) + "float_val: 1"),
        "c",
        "4 stored bytes would expand to 6400000000",
        "maxExpandedBytes");
    assertLoadRefused(
        constant("dtype: DT_FLOAT" + shape(1L << 31, 1L << 31)), "c", "number of elements");
    Path strings = constant("dtype: DT_STRING" + shape(1L << 30) + "string_val: 'a'");
    try (Weights weights = Weights.open(strings)) {
      assertRefused(strings, () -> weights.strings("c"), "number of strings");
    }
  }

  @Test
  void theCallerSetsHowFarAValueMayRepeat() throws IOException {
    Path file = constant("dtype: DT_FLOAT" + shape(1000) + "float_val: 1");
    try (Weights tight = Weights.open(file, ReadOptions.defaults().withMaxExpandedBytes(3999));
        Weights enough = Weights.open(file, ReadOptions.defaults().withMaxExpandedBytes(4000))) {
      assertRefused(file, () -> tight.load("c", k), "limit of 3999");
      assertThat(values(enough.load("c", k))).hasSize(1000);
    }
  }

  @Test
  void tensorsThatNoEngineHoldsAreListedAndStopNothing() throws IOException {
    Path file =
        file(
            "graph",
            Samples.constant("z", "dtype: DT_COMPLEX64 scomplex_val: [1, 2]")
                + Samples.constant(
                    "s",
                    "dtype: DT_STRING" + shape(2) + "tensor_content: '\\001\\004a\\377\\303\\251c'")
                + Samples.constant("c", "dtype: DT_INT32 int_val: 7"));
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.entries())
          .map(WeightsEntry::toString)
          .containsExactly("z: complex64 []", "s: string [2]", "c: int32 []");
      assertThat(weights.strings("s")).containsExactly("a", "\\xff\u00e9c");
      assertThat(values(weights.load("c", k))).containsExactly(7);
      assertRefused(file, () -> weights.load("z", k), "tensor 'z'", "complex64");
      assertRefused(file, () -> weights.load("s", k), "strings(name)");
      assertRefused(file, () -> weights.strings("c"), "int32, not strings");
    }
  }

  @Test
  void skipsUnknownFieldsAndCommentsWithoutLogging() throws IOException {
    Logger logger = Logger.getLogger(TextFormat.class.getName());
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Handler handler = new StreamHandler(log, new SimpleFormatter());
    logger.addHandler(handler);
    logger.setUseParentHandlers(false);
    try {
      String text =
          "# comment\nversions { producer: 1 }\nlibrary { function { a: [1, 2] b: DT_NEW c < d: -inf > } }\n"
              + Samples.constant("c", "dtype: DT_FLOAT future: 'x' float_val: 2");
      assertThat(values(file("graph", text), "c")).containsExactly(2);
      handler.flush();
      assertThat(log.toString(UTF_8)).isEmpty();
    } finally {
      logger.removeHandler(handler);
      logger.setUseParentHandlers(true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void anyLineEndClosesAComment(String end) throws IOException {
    String text = "# comment\n" + Samples.constant("c", "dtype: DT_FLOAT # 1\n float_val: 2");
    assertThat(values(file("graph", text.replace("\n", end)), "c")).containsExactly(2);
  }

  @Test
  void refusesDeepNesting() throws IOException {
    assertRefused(file("text", "library {" + "a {".repeat(100_000)), "nest");
    byte[] groups = new byte[100_000];
    Arrays.fill(groups, (byte) (15 << 3 | WireFormat.WIRETYPE_START_GROUP));
    assertRefused(
        file(
            "binary", Samples.buffer(2 + groups.length).putShort((short) 0x0a).put(groups).array()),
        "nest");
  }

  @Test
  void reportsAGraphCutBetweenTwoNodes() throws IOException {
    Tf.GraphDef whole =
        TextFormat.parse(
            Samples.node("sum", "Add", "input: ['a:1', 'b', '^c']")
                + Samples.node("b", "Placeholder", "")
                + Samples.node("a", "Split", "")
                + Samples.node("c", "NoOp", ""),
            Tf.GraphDef.class);
    Weights.open(file("whole", whole.toByteArray())).close();
    int cut = whole.toBuilder().removeNode(3).removeNode(2).build().getSerializedSize();
    assertRefused(
        file("cut", Arrays.copyOf(whole.toByteArray(), cut)),
        "missing nodes: 'a:1' (of 'sum'), '^c' (of 'sum')");
    assertRefused(file("cut", Arrays.copyOf(whole.toByteArray(), cut + 3)), "truncated");
  }

  @Test
  void refusesBadText() throws IOException {
    assertRefused(file("graph", "node {\n name: 'a'\n op: 'b"), "line 3");
    assertRefused(file("graph", Samples.node("a", "NoOp", "").repeat(2)), "duplicate name", "'a'");
    assertRefused(file("graph", "versions { producer: 1 }"), "no nodes");
    assertRefused(
        file("graph", Samples.node("gr\u00f6", "NoOp", "").getBytes(ISO_8859_1)),
        "not valid UTF-8 at byte 16");
  }
}
