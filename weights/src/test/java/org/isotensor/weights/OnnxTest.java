package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OnnxTest extends WeightsTestBase {
  private Path external(String properties) throws IOException {
    file("data", Samples.floats(1, 2, 3));
    return file(
        "model",
        Samples.onnx(
            "initializer { name: 'w' data_type: 1 dims: 2 data_location: 1 external_data { key: 'location' value: 'data' } "
                + properties
                + " }"));
  }

  @Test
  void externalDataNeedsNoLength() throws IOException {
    assertThat(values(external("external_data { key: 'offset' value: '4' }"), "w"))
        .containsExactly(2, 3);
  }

  @Test
  void externalDataMustFitItsFileAndShape() throws IOException {
    assertRefused(
        external("external_data { key: 'offset' value: '8' }"),
        "tensor 'w'",
        "external data 'data'",
        "truncated");
    assertRefused(external("external_data { key: 'offset' value: '-4' }"), "offset is '-4'");
    assertRefused(external("external_data { key: 'length' value: '4' }"), "needs 8 bytes");
  }

  @Test
  void externalDataThatChangedIsNotRead() throws IOException {
    Path model = external("");
    try (Weights weights = Weights.open(model)) {
      file("data", Samples.floats(4, 5, 6, 7));
      assertRefused(model, () -> weights.load("w", k), "changed since it was opened");
    }
  }

  @Test
  void refusesInconsistentModels() throws IOException {
    String w = "initializer { name: 'w' data_type: 1 float_data: 1 }";
    assertRefused(file("model", Samples.onnx(w + w)), "tensor 'w'", "duplicate name");
    assertRefused(
        file("model", Samples.onnx("initializer { name: 'w' data_type: 1 dims: 9 float_data: 1 }")),
        "1 values",
        "needs 9");
    assertRefused(file("model", Samples.onnx("node { op_type: 'Constant' }")), "one output");
    assertRefused(file("model", new byte[] {0x08, 9}), "no graph");
  }

  @Test
  void aSparseTensorIsListedRatherThanDropped() throws IOException {
    assertLoadRefused(
        file(
            "model",
            Samples.onnx("sparse_initializer { values { name: 's' data_type: 1 } dims: 5 }")),
        "s",
        "sparse");
  }
}
