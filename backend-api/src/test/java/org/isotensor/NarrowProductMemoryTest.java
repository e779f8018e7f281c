package org.isotensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.isotensor.spi.Operand;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No product holds a widened copy of its weights, whether the host runs it or the engine. */
class NarrowProductMemoryTest {
  private static final class Multiplier extends TestEngine {
    int products;

    Multiplier() {
      super(false);
    }

    @Override
    public Object matmul(Operand<Object> a, Operand<Object> b, Shape result) {
      products++;
      float[] left = (float[]) a.handle();
      float[] right = (float[]) b.handle();
      int m = (int) result.dim(1);
      int n = (int) result.dim(2);
      int depth = (int) a.shape().dim(2);
      float[] sums = new float[(int) result.size()];
      for (int i = 0; i < left.length; i++) {
        int row = i / depth;
        int start = (row / m * depth + i % depth) * n;
        for (int j = 0; j < n; j++) {
          sums[row * n + j] += left[i] * right[start + j];
        }
      }
      live.incrementAndGet();
      return sums;
    }
  }

  private final Multiplier engine = new Multiplier();
  private final Backend k = engine.open();

  @AfterEach
  void close() {
    k.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void neitherThePassForwardNorTheOneBackWidensTheWeights(int rows) {
    Tensor x = whole(k, FLOAT32, rows, 1024);
    Tensor weights = whole(k, BFLOAT16, 1024, 1024);
    QuantizedWeights quantized =
        new QuantizedWeights(whole(k, INT8, 1024, 1024), whole(k, FLOAT32, 1024));
    long before = k.liveBytes();
    List<Function<Tensor, Tensor>> layers =
        List.of(
            in -> in.linear(weights, quantized.scales()),
            in -> in.cast(BFLOAT16).linear(weights),
            in -> in.matmul(weights),
            in -> in.matmul(weights.transpose()),
            in -> weights.transpose().matmul(in.transpose()),
            in -> in.linear(quantized));

    for (Function<Tensor, Tensor> layer : layers) {
      try (Scope unused = k.scope();
          Tape tape = k.tape()) {
        tape.watch(x);
        tape.gradient(layer.apply(x).cast(FLOAT32).sum(), x);
      }
    }

    // A widened copy has 4 MiB. This engine copies a transposed panel of 1 MiB once more.
    assertThat(k.peakBytes() - before).isLessThan(rows == 1 ? 50_000 : 2_400_000);
    assertThat(k.liveBytes()).isEqualTo(before);
  }

  @Test
  void quantizingHoldsLittleButItsResult() {
    Tensor weights = whole(k, BFLOAT16, 1024, 1024);
    long before = k.liveBytes();

    QuantizedWeights.quantize(weights);

    assertThat(k.peakBytes() - before).isLessThan(1_250_000);
  }

  /** On both sides of the fewest rows, the fewest terms and the thinnest and widest panel. */
  @ParameterizedTest
  @CsvSource({
    "FLOAT32, 7, 1024, 1023, 0",
    "FLOAT32, 8, 1024, 1023, 5",
    "FLOAT32, 8, 1024, 511, 0",
    "FLOAT32, 8, 1024, 512, 4",
    "FLOAT32, 33, 1024, 127, 0",
    "FLOAT32, 33, 1024, 128, 4",
    "FLOAT32, 8, 4096, 1100, 5",
    "BFLOAT16, 131, 500, 70, 15"
  })
  void theEngineMultipliesLargeMatricesPanelByPanel(
      DType ofX, int rows, int in, int out, int products) {
    Function<Backend, float[]> layer =
        on -> whole(on, ofX, rows, in).linear(whole(on, BFLOAT16, out, in)).toFloatArray();

    try (Backend plain = TestEngine.openPlain()) {
      assertThat(layer.apply(k)).isEqualTo(layer.apply(plain));
    }
    assertThat(engine.products).isEqualTo(products);
  }

  @Test
  void batchesAndReproducibleProductsStayOnTheHost() {
    whole(k, FLOAT32, 2, 8, 1024).matmul(whole(k, BFLOAT16, 2, 1024, 512));
    try (Backend exact = engine.open(BackendOptions.defaults().withReproducible(true))) {
      whole(exact, FLOAT32, 8, 1024).linear(whole(exact, BFLOAT16, 512, 1024));
    }

    assertThat(engine.products).isZero();
  }

  /** Returns small whole numbers, whose sums are exact in any order. */
  private static Tensor whole(Backend on, DType dtype, long... dims) {
    Shape shape = Shape.of(dims);
    int[] values = new SplittableRandom(shape.size()).ints(shape.size(), -9, 10).toArray();
    if (dtype == INT8) {
      return on.tensorAs(values, shape, dtype);
    }
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return on.tensorAs(floats, shape, dtype);
  }
}
