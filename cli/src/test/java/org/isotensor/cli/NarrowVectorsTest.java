package org.isotensor.cli;

import java.io.IOException;
import java.util.List;
import org.isotensor.DType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NarrowVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    PyTorchVectors vectors = new PyTorchVectors("narrow");
    for (DType dtype : List.of(DType.FLOAT16, DType.BFLOAT16)) {
      vectors
          .addIn(dtype, "mul", x -> x.get(0).mul(x.get(1)))
          .addIn(dtype, "mul(0.999)", x -> x.get(0).mul(0.999))
          .addIn(dtype, "nextAfter", x -> x.get(0).nextAfter(x.get(1)))
          .addIn(dtype, "gelu", x -> x.get(0).geluTanh())
          .addIn(dtype, "silu", x -> x.get(0).silu())
          .addIn(dtype, "mean", x -> x.get(0).mean(1))
          .addIn(dtype, "variance", x -> x.get(0).variance(1))
          .addIn(dtype, "softmax", x -> x.get(0).softmax(1))
          .addIn(dtype, "layerNorm", x -> x.get(0).layerNorm(1, 1e-5))
          .addIn(dtype, "linear", x -> x.get(0).linear(x.get(1)));
    }
    vectors.check(engine);
  }
}
