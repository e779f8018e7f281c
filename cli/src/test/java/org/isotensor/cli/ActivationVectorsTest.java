package org.isotensor.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ActivationVectorsTest {
  @ParameterizedTest
  @MethodSource(Engines.EACH)
  void matchesPyTorch(String engine) throws IOException {
    new PyTorchVectors("activations")
        .add("relu", x -> x.get(0).relu())
        .add("relu6", x -> x.get(0).clip(0, 6))
        .add("leakyRelu", x -> x.get(0).leakyRelu())
        .add("leakyRelu(0.2)", x -> x.get(0).leakyRelu(0.2))
        .add("elu", x -> x.get(0).elu())
        .add("elu(1.5)", x -> x.get(0).elu(1.5))
        .add("gelu", x -> x.get(0).gelu())
        .add("geluTanh", x -> x.get(0).geluTanh())
        .add("silu", x -> x.get(0).silu())
        .add("sigmoid", x -> x.get(0).sigmoid())
        .add("tanh", x -> x.get(0).tanh())
        .add("softplus", x -> x.get(0).softplus())
        .add("lstm", x -> fusedCell(x.get(0), x.get(1)))
        .check(engine);
  }

  private static Tensor fusedCell(Tensor gates, Tensor cell) {
    Backend k = gates.backend();
    List<Tensor> inputs = new ArrayList<>(gates.split(1, 4));
    inputs.add(cell);
    return k.stack(k.fuse((t, none) -> cell(t)).apply(inputs), 0);
  }

  private static List<Tensor> cell(List<Tensor> t) {
    Tensor cell = t.get(1).sigmoid().mul(t.get(4)).add(t.get(0).sigmoid().mul(t.get(2).tanh()));
    return List.of(t.get(3).sigmoid().mul(cell.tanh()), cell);
  }
}
