package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowProductsTest {
  private final Backend k = TestEngine.openPlain();
  private final SplittableRandom random = new SplittableRandom(3);

  @AfterEach
  void close() {
    k.close();
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT32, BFLOAT16, FLOAT32, FLOAT32",
    "FLOAT32, FLOAT16, FLOAT16, FLOAT32",
    "BFLOAT16, FLOAT32, FLOAT32, FLOAT32",
    "BFLOAT16, BFLOAT16, FLOAT32, BFLOAT16",
    "FLOAT16, FLOAT16, FLOAT16, FLOAT16"
  })
  void aProductAndItsGradientsAreThoseOfFloat32RoundedOnce(
      DType ofX, DType ofWeights, DType ofBias, DType result) {
    List<Tensor> operands =
        List.of(floats(ofX, 2, 3, 300), floats(ofWeights, 37, 300), floats(ofBias, 37));

    assertAsWidened(operands, result, in -> in.get(0).linear(in.get(1), in.get(2)));
    assertAsWidened(operands, result, in -> in.get(0).linear(in.get(1)));
    assertAsWidened(operands, result, in -> in.get(0).matmul(in.get(1).transpose()));
    assertAsWidened(operands, result, in -> in.get(1).matmul(in.get(0).transpose(0, 2, 1)));
  }

  @ParameterizedTest
  @EnumSource(names = {"INT8", "UINT8"})
  void aProductOfBytesWraps(DType dtype) {
    Tensor a = floats(FLOAT32, 3, 40).mul(120).cast(dtype);
    Tensor b = floats(FLOAT32, 40, 5).mul(120).cast(dtype);

    assertSame(a.matmul(b), a.cast(INT32).matmul(b.cast(INT32)).cast(dtype));
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "BFLOAT16"})
  void quantizedWeightsAreScaledAfterTheProduct(DType dtype) {
    Tensor values = floats(FLOAT32, 37, 300).mul(130).cast(INT8);
    List<Tensor> operands = List.of(floats(dtype, 3, 300), floats(FLOAT16, 37), floats(dtype, 37));

    assertAgree(
        operands,
        dtype,
        in -> in.get(0).linear(new QuantizedWeights(values, in.get(1)), in.get(2)),
        in -> in.get(0).linear(values.cast(FLOAT32)).mul(in.get(1)).add(in.get(2)));
  }

  @Test
  void quantizingIsSymmetricForEachRow() {
    float least = Float.MIN_VALUE;
    float[] rows = {254, -5, 7, 0, -0f, 0, -127, 0.5f, 1.5f, 190 * least, 0, -least, least, 0, 0};

    QuantizedWeights weights = QuantizedWeights.quantize(k.tensor(rows, Shape.of(5, 3)));

    assertThat(weights.scales().toFloatArray()).containsExactly(2, 0, 1, least, 0);
    assertThat(weights.values().toIntArray())
        .containsExactly(127, -2, 4, 0, 0, 0, -127, 0, 2, 127, 0, -1, 0, 0, 0);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT64", "FLOAT32", "BFLOAT16"})
  void quantizingReadsEveryBand(DType dtype) {
    Tensor weights = floats(dtype, 301, 500).transpose();
    Tensor scales = weights.cast(FLOAT32).abs().max(1).div(127);

    QuantizedWeights quantized = QuantizedWeights.quantize(weights);

    assertSame(quantized.scales(), scales);
    assertSame(
        quantized.values(), weights.cast(FLOAT32).div(scales.reshape(-1, 1)).round().cast(INT8));
  }

  @Test
  void emptyWeightsHaveEmptySums() {
    QuantizedWeights weights = QuantizedWeights.quantize(floats(BFLOAT16, 2, 0));

    assertThat(floats(FLOAT32, 0).linear(weights).toFloatArray()).containsExactly(0, 0);
    assertThat(floats(FLOAT32, 0).linear(floats(FLOAT16, 2, 0)).toFloatArray())
        .containsExactly(0, 0);
  }

  @Test
  void otherMixturesAreRefused() {
    Tensor w = floats(BFLOAT16, 2, 2);
    QuantizedWeights quantized = QuantizedWeights.quantize(w);

    assertRefused(() -> w.cast(FLOAT16).matmul(w), "matmul: the dtype of other is bfloat16");
    assertRefused(() -> w.cast(FLOAT64).linear(w), "linear: the dtype of weights is bfloat16");
    assertRefused(() -> w.cast(FLOAT32).linear(w.cast(INT8)), "linear: the dtype of weights");
    assertRefused(() -> w.cast(INT32).matmul(w.cast(INT8)), "matmul: the dtype of other is int8");
    assertRefused(() -> w.linear(w, floats(FLOAT16, 2)), "linear: the dtype of bias is float16");
    assertRefused(() -> w.cast(FLOAT64).linear(quantized), "linear: the dtype of the tensor");
    assertRefused(() -> w.linear(quantized, floats(FLOAT64, 2)), "linear: the dtype of bias");
    assertRefused(() -> w.linear(quantized, floats(FLOAT32, 1)), "linear: the shape of bias");
    assertRefused(() -> floats(FLOAT32, 3).linear(quantized), "linear: the shapes are [3] and");
    assertRefused(
        () -> new QuantizedWeights(w.cast(UINT8), quantized.scales()),
        "QuantizedWeights: values is uint8");
    assertRefused(() -> new QuantizedWeights(quantized.values(), w), "QuantizedWeights: values");
    assertRefused(() -> QuantizedWeights.quantize(quantized.values()), "quantize: weights is int8");
  }

  @Test
  void weightsThatAreNotFiniteAreRefusedWithoutALeak() {
    Tensor weights = k.tensor(new float[] {1, 2, Float.NaN, 3}, Shape.of(2, 2));
    long before = k.liveBytes();

    assertRefused(() -> QuantizedWeights.quantize(weights), "quantize: row 1 of weights holds NaN");
    assertThat(k.liveBytes()).isEqualTo(before);
  }

  private static void assertRefused(Runnable call, String start) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageStartingWith(start);
  }

  private void assertAsWidened(
      List<Tensor> operands, DType result, Function<List<Tensor>, Tensor> product) {
    assertAgree(operands, result, product, product);
  }

  private void assertAgree(
      List<Tensor> operands,
      DType result,
      Function<List<Tensor>, Tensor> narrow,
      Function<List<Tensor>, Tensor> wide) {
    List<Tensor> widened = operands.stream().map(x -> x.cast(FLOAT32)).toList();
    try (Tape tape = k.tape()) {
      operands.forEach(tape::watch);
      widened.forEach(tape::watch);
      Tensor actual = narrow.apply(operands);
      Tensor expected = wide.apply(widened);
      assertSame(actual, expected.cast(result));
      Tensor upstream = floats(FLOAT32, expected.shape().size()).reshape(expected.shape());
      Tensor loss = actual.cast(FLOAT32).mul(upstream).sum().add(expected.mul(upstream).sum());
      for (int i = 0; i < operands.size(); i++) {
        Tensor operand = operands.get(i);
        assertSame(
            tape.gradient(loss, operand),
            tape.gradient(loss, widened.get(i)).cast(operand.dtype()));
      }
    }
  }

  private static void assertSame(Tensor actual, Tensor expected) {
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.toDoubleArray()).isEqualTo(expected.toDoubleArray());
  }

  private Tensor floats(DType dtype, long... dims) {
    Shape shape = Shape.of(dims);
    try (Tensor wide = k.tensor(random.doubles(shape.size(), -1, 1).toArray(), shape)) {
      return wide.cast(dtype);
    }
  }
}
