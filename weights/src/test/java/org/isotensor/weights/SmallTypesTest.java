package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How each format stores types of at most eight bits. {@link TablesTest} has every bit pattern. */
class SmallTypesTest extends WeightsTestBase {
  private Path safetensors(String dtype, int count, byte[] data) throws IOException {
    return file(
        "model",
        Samples.safetensors(
            "{'w':{'dtype':'%s','shape':[%d],'data_offsets':[0,%d]}}"
                .formatted(dtype, count, data.length),
            data));
  }

  private Path onnx(String tensor) throws IOException {
    return file("model", Samples.onnx("initializer { name: 'w' " + tensor + " }"));
  }

  private static double[] numbers(String text) {
    return Stream.of(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "F8_E8M0, 7e7f8000feff, 0.5 1 2 0x1p-127 0x1p127 NaN",
    "F8_E4M3FNUZ, 407fff8001, 1 240 -240 NaN 0x1p-10",
    "F8_E5M2FNUZ, 407fff8001, 1 57344 -57344 NaN 0x1p-17",
    "F6_E2M3, c817fc, 1 7.5 0.125 -7.5",
    "F6_E3M2, cc17fc, 1 28 0.0625 -28",
    "F4, 21f7, 0.5 1 6 -6"
  })
  void safetensorsCodes(String dtype, String hex, String values) throws IOException {
    double[] expected = numbers(values);
    assertThat(values(safetensors(dtype, expected.length, HexFormat.of().parseHex(hex)), "w"))
        .isEqualTo(expected);
  }

  @Test
  void anElementMaySpanTwoPiecesOfTheFile() throws IOException {
    // A piece is not a multiple of three bytes: the first two end 2 and 4 bits into an element.
    byte[] data = new byte[2 * Chunk.BYTES + 4];
    new SplittableRandom(1).nextBytes(data);
    BitSet bits = BitSet.valueOf(data);
    float[] expected = new float[data.length / 3 * 4];
    for (int i = 0; i < expected.length; i++) {
      int code = 0;
      for (int bit = 0; bit < 5; bit++) {
        code += bits.get(6 * i + bit) ? 1 << bit : 0;
      }
      float magnitude = (code < 8 ? code : (8 + code % 8) << (code / 8 - 1)) / 8f;
      expected[i] = bits.get(6 * i + 5) ? -magnitude : magnitude;
    }
    try (Weights weights = Weights.open(safetensors("F6_E2M3", expected.length, data));
        Tensor w = weights.load("w", k)) {
      assertThat(Arrays.mismatch(w.toFloatArray(), expected)).isEqualTo(-1);
    }
  }

  @Test
  void onnxPacksExternalDataAndSignedNumbersToo() throws IOException {
    file("data", new byte[] {(byte) 0x87, 0x0f, 0x55});
    assertThat(
            values(
                onnx(
                    "data_type: 22 dims: 3 data_location: 1 external_data { key: 'location' value: 'data' }"),
                "w"))
        .containsExactly(7, -8, -1);
    assertThat(values(onnx("data_type: 22 dims: 3 int32_data: [-121, 15]"), "w"))
        .containsExactly(7, -8, -1);
  }

  @Test
  void packedDataMustFitItsShape() throws IOException {
    assertRefused(safetensors("F4", 4, new byte[4]), "[4] needs 2 bytes, but its data has 4");
    assertRefused(onnx("data_type: 26 dims: 5 raw_data: 'a'"), "int2 [5] needs 2 bytes");
    assertRefused(onnx("data_type: 21 dims: 3 int32_data: [1, 2, 3]"), "uint4 [3] needs 2 bytes");
    assertLoadRefused(onnx("data_type: 21 dims: 2 int32_data: 256"), "w", "256, which does not");
    assertLoadRefused(onnx("data_type: 27 int32_data: 64"), "w", "64, which does not fit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DT_INT4 int_val: [-8, 7]                           | -8 7
          DT_INT4 tensor_content: '\\010\\377'             | -8 -1
          DT_UINT2 int_val: 3                                | 3 3
          DT_FLOAT8_E4M3B11FNUZ float8_val: '\\177\\200'   | 30 NaN
          """)
  void aGraphDefDoesNotPack(String tensor, String values) throws IOException {
    String text = Samples.constant("w", "tensor_shape { dim { size: 2 } } dtype: " + tensor);
    assertThat(values(file("graph", text), "w")).isEqualTo(numbers(values));
  }
}
