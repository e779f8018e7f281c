package org.isotensor.cli;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinearVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    new PyTorchVectors("linear")
        .add("plain", x -> x.get(0).linear(x.get(1)))
        .add("bias", x -> x.get(0).linear(x.get(1), x.get(2)))
        .add("vector", x -> x.get(0).linear(x.get(1), x.get(2)))
        .add("shared", x -> x.get(0).linear(x.get(1)).tanh().linear(x.get(1), x.get(2)))
        .check(engine);
  }
}
