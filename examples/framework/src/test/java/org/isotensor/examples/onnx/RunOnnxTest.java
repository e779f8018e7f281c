package org.isotensor.examples.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.isotensor.examples.Examples;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunOnnxTest {
  /** A third party's model, which is not part of this repository. */
  private static final Path MODEL = Path.of("../../../shared/weights/public/opt-mnist.onnx");

  @BeforeEach
  void needsTheModel() {
    assumeTrue(Files.exists(MODEL), MODEL + " is absent");
  }

  @Test
  void allFourEnginesGiveTheSameLogits() {
    assertThat(Examples.run("onnx", MODEL.toString())).isZero();
  }

  @Test
  void givesTheLogitsOfOnnxRuntime() {
    // From ONNX Runtime 1.24.2, for the same drawn 3.
    double[] expected = {
      -18.153969,
      -1.1917447,
      11.841735,
      17.693853,
      1.8962058,
      2.359634,
      -25.700077,
      8.56925,
      -1.1229024,
      -2.571019
    };
    assertThat(RunOnnx.logits(MODEL, "java", 3)).containsExactly(expected, within(1e-4));
  }
}
